"""Who may work on a section, and the locks that every change to it takes.

That is its own arbiter, and the officers of its system at its authority or one above.
"""

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.models import Authority
from accounts.places.authorities import find_authority
from common.findings import Refusal, text
from rating_engine import RULEBOOKS
from tournaments.models import Section, Submission, Tournament
from tournaments.powers import may_decide, require_deciding

State = Section.State
REPORT_CHANGED = text("The report has changed since you opened it. Look at it again.")


def sections_for(actor: Actor) -> QuerySet[Section]:
    """Returns the sections that the actor may work on."""
    scope = actor.covering("authority__path") if actor.is_officer else Q(arbiter=actor.user)
    return Section.objects.filter(scope, system__in=systems_of(actor)).select_related("tournament")


def sections_of(actor: Actor, tournament: Tournament) -> QuerySet[Section]:
    """Returns those of the tournament's sections that the actor may work on, in order."""
    return sections_for(actor).filter(tournament=tournament).order_by("position", "system")


def tournaments_for(actor: Actor) -> QuerySet[Tournament]:
    """Returns the tournaments that have a section that the actor may work on."""
    return Tournament.objects.filter(pk__in=sections_for(actor).values("tournament"))


def systems_of(actor: Actor) -> list[str]:
    return [system for system in RULEBOOKS if actor.works_in(system)]


def is_officer_of(actor: Actor, section: Section) -> bool:
    return actor.is_officer_for(section.system, section.authority.path)


def may_draft(actor: Actor, section: Section) -> bool:
    """Returns whether the actor may start or edit a draft.

    After approval a new version is a correction, which is for an officer who may decide (G20).
    """
    if section.state == State.APPROVED:
        return may_decide(actor, section)
    return section.state != State.WITHDRAWN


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
    """Locks the tournament and so its sections, and returns it as it is now."""
    locked = tournaments_for(actor).select_for_update(no_key=True)
    tournament = locked.filter(pk=tournament_id).first()
    if tournament is None:
        raise PermissionDenied(_("This event is not yours to change."))
    return tournament


def lock_section(actor: Actor, section_id: int) -> Section:
    """Locks the section's tournament until the transaction ends, and returns the section as it is.

    Every change to a section or its versions takes this lock first.
    """
    found = sections_for(actor).filter(pk=section_id)
    locked = Tournament.objects.select_for_update(no_key=True)
    locked.filter(pk__in=found.values("tournament")).first()
    section = found.select_related("authority").first()
    if section is None:
        raise PermissionDenied(_("This event is not yours to change."))
    return section


def lock_version(actor: Actor, submission: Submission) -> Section:
    """Locks the section, and refuses if `submission` has changed since it was read."""
    section = lock_section(actor, submission.section_id)
    submission.section = section
    unchanged = Submission.objects.filter(
        pk=submission.pk, edits=submission.edits, submitted_at=submission.submitted_at
    )
    if not unchanged.exists():
        raise Refusal(REPORT_CHANGED)
    return section


def lock_draft(actor: Actor, draft: Submission) -> Section:
    """Locks the section, and refuses unless the actor may still edit this draft."""
    section = lock_version(actor, draft)
    if draft.submitted_at:
        raise Refusal(text("This version has been submitted. Start a new version to change it."))
    require_drafting(actor, section)
    if section.state == State.APPROVED and draft == section.overtaken_draft():
        raise Refusal(text("The event was approved without this draft, so it cannot be used."))
    return section


def require_drafting(actor: Actor, section: Section) -> None:
    """Refuses, with the reason, unless the actor may start or edit a draft."""
    if section.state == State.WITHDRAWN:
        raise Refusal(text("This event has been withdrawn."))
    if section.state == State.APPROVED and actor.is_officer:
        require_deciding(actor, section)
    if not may_draft(actor, section):
        raise Refusal(text("This event has been approved. Ask a rating officer to correct it."))
