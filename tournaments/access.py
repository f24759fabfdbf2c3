"""Who may work on a tournament, and the locks that every change to it takes.

That is its own arbiter, and the officers of its system at its authority or one above.
"""

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.authorities import find_authority
from accounts.models import Authority
from common.findings import Refusal, text
from rating_engine import RULEBOOKS
from tournaments.models import Submission, Tournament
from tournaments.powers import may_decide, require_deciding

State = Tournament.State
REPORT_CHANGED = text("The report has changed since you opened it. Look at it again.")


def tournaments_for(actor: Actor) -> QuerySet[Tournament]:
    """Returns the tournaments that the actor may work on."""
    scope = actor.covering("authority__path") if actor.is_officer else Q(arbiter=actor.user)
    return Tournament.objects.filter(scope, system__in=systems_of(actor))


def systems_of(actor: Actor) -> list[str]:
    return [system for system in RULEBOOKS if actor.works_in(system)]


def is_officer_of(actor: Actor, tournament: Tournament) -> bool:
    return actor.is_officer_for(tournament.system, tournament.authority.path)


def may_draft(actor: Actor, tournament: Tournament) -> bool:
    """Returns whether the actor may start or edit a draft.

    After approval a new version is a correction, which is for an officer who may decide (G20).
    """
    if tournament.state == State.APPROVED:
        return may_decide(actor, tournament)
    return tournament.state != State.WITHDRAWN


def require_system(actor: Actor, system: str | None) -> str:
    """Returns the system, or refuses one that is unknown or that the actor does not work in."""
    if system is None or system not in RULEBOOKS:
        raise Refusal(
            text("Name the rating system: one of %(systems)s.", systems=", ".join(RULEBOOKS))
        )
    if not actor.works_in(system):
        raise PermissionDenied(_("Your account does not cover this rating system."))
    return system


def authority_for(actor: Actor, path: str | None) -> Authority:
    """Returns the authority at `path`, or the actor's own. Refuses one outside their scope."""
    authority = find_authority(actor.authority_path if path is None else path)
    if not actor.covers(authority.path):
        raise Refusal(text("You can report events only for your own authority and those below it."))
    return authority


def lock_tournament(actor: Actor, tournament_id: int) -> Tournament:
    """Locks the tournament until the transaction ends, and returns it as it is now.

    Every change to a tournament or its versions takes this lock first.
    """
    locked = tournaments_for(actor).select_for_update(of=["self"]).select_related("authority")
    tournament = locked.filter(pk=tournament_id).first()
    if tournament is None:
        raise PermissionDenied(_("This event is not yours to change."))
    return tournament


def lock_version(actor: Actor, submission: Submission) -> Tournament:
    """Locks the tournament, and refuses if `submission` has changed since it was read."""
    tournament = lock_tournament(actor, submission.tournament_id)
    submission.tournament = tournament
    unchanged = Submission.objects.filter(
        pk=submission.pk, edits=submission.edits, submitted_at=submission.submitted_at
    )
    if not unchanged.exists():
        raise Refusal(REPORT_CHANGED)
    return tournament


def lock_draft(actor: Actor, draft: Submission) -> Tournament:
    """Locks the tournament, and refuses unless the actor may still edit this draft."""
    tournament = lock_version(actor, draft)
    if draft.submitted_at:
        raise Refusal(text("This version has been submitted. Start a new version to change it."))
    require_drafting(actor, tournament)
    if tournament.state == State.APPROVED and draft == tournament.overtaken_draft():
        raise Refusal(text("The event was approved without this draft, so it cannot be used."))
    return tournament


def require_drafting(actor: Actor, tournament: Tournament) -> None:
    """Refuses, with the reason, unless the actor may start or edit a draft."""
    if tournament.state == State.WITHDRAWN:
        raise Refusal(text("This event has been withdrawn."))
    if tournament.state == State.APPROVED and actor.is_officer:
        require_deciding(actor, tournament)
    if not may_draft(actor, tournament):
        raise Refusal(text("This event has been approved. Ask a rating officer to correct it."))
