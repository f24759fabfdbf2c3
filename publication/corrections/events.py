"""Replacing or withdrawing an approved event."""

from common.findings import Refusal, text
from publication.corrections.inputs import Inputs, Subject
from publication.corrections.requests import Replace, Withdraw
from ratings.approval.approving import admit
from ratings.models import Approval
from ratings.replay.history import Edit
from ratings.storage.results import read_results
from ratings.systems import lock_system
from tournaments.access import lock_draft, lock_tournament
from tournaments.models import Submission, Tournament
from tournaments.submissions.drafts import drop_draft
from tournaments.submissions.history import tell_arbiter
from tournaments.submissions.submitting import make_current


def replace(inputs: Inputs, request: Replace) -> Subject:
    draft = Submission.objects.filter(pk=request.submission, edits=request.edits).first()
    if draft is None:
        raise Refusal(text("The report has changed since you opened it. Look at it again."))
    approval = _take(inputs, draft.tournament_id)
    tournament = approval.tournament = lock_draft(inputs.actor, draft)
    make_current(inputs.actor, tournament, draft)
    admit(inputs.actor, draft, request.decisions, approval)
    inputs.note(approval)
    summary = text(
        "Corrected %(event)s with version %(version)s.",
        event=tournament.name,
        version=draft.version,
    )
    tell_arbiter(
        tournament,
        f"corrected:{draft.version}",
        text("Corrected: %(event)s", event=tournament.name),
        summary,
    )
    return Subject(summary, f"tournament:{tournament.pk}", tournament.authority.path, tournament)


def withdraw(inputs: Inputs, request: Withdraw) -> Subject:
    approval = _take(inputs, request.tournament)
    tournament = approval.tournament
    inputs.edits[approval.system].append(
        Edit.of(approval)._replace(withdrawn=read_results(approval.pk))
    )
    approval.delete()
    drop_draft(tournament)
    tournament.state = Tournament.State.WITHDRAWN
    tournament.save(update_fields=["state"])
    summary = text("Withdrew %(event)s.", event=tournament.name)
    tell_arbiter(
        tournament, "withdrawn", text("Withdrawn: %(event)s", event=tournament.name), summary
    )
    return Subject(summary, f"tournament:{tournament.pk}", tournament.authority.path, tournament)


def approval_of(tournament_id: int) -> Approval:
    # Through the event's own key: SQLite raises for a foreign key that is compared with too large a number.
    if approval := Approval.objects.filter(
        tournament__in=Tournament.objects.filter(pk=tournament_id)
    ).first():
        return approval
    raise Refusal(text("There is no approved event %(id)s.", id=tournament_id))


def _take(inputs: Inputs, tournament_id: int) -> Approval:
    lock_system(approval_of(tournament_id).system)
    approval = approval_of(
        tournament_id
    )  # Again: it may have changed while this waited for the lock.
    tournament = approval.tournament = lock_tournament(inputs.actor, tournament_id)
    inputs.actor.require_officer(tournament.system, tournament.authority.path)
    inputs.before.events[tournament_id] = approval.event_json
    inputs.note(approval)
    return approval
