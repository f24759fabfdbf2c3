"""Replaces or withdraws an approved event."""

from common.findings import Refusal, text
from players.appearances import forget_appearances
from publication.corrections.inputs import AuditSubject, HistoryEditor
from publication.corrections.requests import Replace, Withdraw
from ratings.approval.approving import save_approval
from ratings.models import Approval
from ratings.systems import lock_system
from tournaments.access import lock_draft, lock_tournament
from tournaments.models import Submission, Tournament
from tournaments.powers import require_deciding
from tournaments.submissions.drafts import drop_draft
from tournaments.submissions.history import notify_arbiter
from tournaments.submissions.submitting import make_current


def replace_event(editor: HistoryEditor, request: Replace) -> AuditSubject:
    """Approves a draft in place of the event's approved version, and tells the arbiter."""
    draft = Submission.objects.filter(pk=request.submission, edits=request.edits).first()
    if draft is None:
        raise Refusal(text("The report has changed since you opened it. Look at it again."))
    approval = _start_editing(editor, draft.tournament_id)
    tournament = lock_draft(editor.actor, draft)
    approval.tournament = tournament
    make_current(editor.actor, tournament, draft)
    save_approval(editor.actor, draft, request.decisions, approval)
    editor.note_event(approval)

    heading = text("Corrected: %(event)s", event=tournament.name)
    summary = text(
        "Corrected %(event)s with version %(version)s.",
        event=tournament.name,
        version=draft.version,
    )
    notify_arbiter(tournament, f"corrected:{draft.version}", heading, summary)
    return AuditSubject.of_tournament(tournament, summary)


def withdraw_event(editor: HistoryEditor, request: Withdraw) -> AuditSubject:
    """Takes an approved event out of history, and tells the arbiter."""
    approval = _start_editing(editor, request.tournament)
    tournament = approval.tournament
    editor.delete_approval(approval)
    forget_appearances(tournament.pk)
    drop_draft(tournament)
    tournament.state = Tournament.State.WITHDRAWN
    tournament.save(update_fields=["state"])

    heading = text("Withdrawn: %(event)s", event=tournament.name)
    summary = text("Withdrew %(event)s.", event=tournament.name)
    notify_arbiter(tournament, "withdrawn", heading, summary)
    return AuditSubject.of_tournament(tournament, summary)


def approval_of(tournament_id: int) -> Approval:
    """Returns a tournament's approval. Refuses an id that has none."""
    # Through the tournament's own key: SQLite raises if a foreign key meets too large a number.
    tournaments = Tournament.objects.filter(pk=tournament_id)
    approval = Approval.objects.filter(tournament__in=tournaments).first()
    if approval is None:
        raise Refusal(text("There is no approved event %(id)s.", id=tournament_id))
    return approval


def lock_approval(tournament_id: int) -> Approval:
    """Locks an approved tournament's system, and returns its approval."""
    lock_system(approval_of(tournament_id).system)
    # Read it again: it may have changed while this waited for the lock.
    return approval_of(tournament_id)


def _start_editing(editor: HistoryEditor, tournament_id: int) -> Approval:
    """Locks the system and then the tournament, checks the actor, and notes the event as it is."""
    approval = lock_approval(tournament_id)
    tournament = lock_tournament(editor.actor, tournament_id)
    approval.tournament = tournament
    require_deciding(editor.actor, tournament)
    editor.replaced.events[tournament_id] = approval.event_json
    editor.note_event(approval)
    return approval
