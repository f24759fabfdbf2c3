"""Replaces or withdraws an approved event."""

from common.findings import Refusal, text
from players.appearances import forget_appearances
from publication.corrections.inputs import AuditSubject, HistoryEditor
from publication.corrections.requests import Replace, Withdraw
from ratings.approval.approving import save_approval
from ratings.models import Approval
from ratings.systems import lock_system
from tournaments.access import lock_draft, lock_section
from tournaments.models import Section, Submission
from tournaments.powers import require_deciding
from tournaments.submissions.drafts import drop_draft
from tournaments.submissions.history import notify_arbiter
from tournaments.submissions.submitting import make_current


def replace_event(editor: HistoryEditor, request: Replace) -> AuditSubject:
    """Approves a draft in place of the event's approved version, and tells the arbiter."""
    draft = Submission.objects.filter(pk=request.submission, edits=request.edits).first()
    if draft is None:
        raise Refusal(text("The report has changed since you opened it. Look at it again."))
    approval = _start_editing(editor, draft.section_id)
    section = lock_draft(editor.actor, draft)
    approval.section = section
    make_current(editor.actor, section, draft)
    save_approval(editor.actor, draft, request.decisions, approval)
    editor.note_event(approval)

    heading = text("Corrected: %(event)s", event=section.name)
    summary = text(
        "Corrected %(event)s with version %(version)s.",
        event=section.name,
        version=draft.version,
    )
    notify_arbiter(section, f"corrected:{draft.version}", heading, summary)
    return AuditSubject.of_section(section, summary)


def withdraw_event(editor: HistoryEditor, request: Withdraw) -> AuditSubject:
    """Takes an approved event out of history, and tells the arbiter."""
    approval = _start_editing(editor, request.section)
    section = approval.section
    editor.delete_approval(approval)
    forget_appearances(section.pk)
    drop_draft(section)
    section.state = Section.State.WITHDRAWN
    section.save(update_fields=["state"])

    heading = text("Withdrawn: %(event)s", event=section.name)
    summary = text("Withdrew %(event)s.", event=section.name)
    notify_arbiter(section, "withdrawn", heading, summary)
    return AuditSubject.of_section(section, summary)


def approval_of(section_id: int) -> Approval:
    """Returns a section's approval. Refuses an id that has none."""
    # Through the section's own key: SQLite raises if a foreign key meets too large a number.
    sections = Section.objects.filter(pk=section_id)
    approval = Approval.objects.filter(section__in=sections).first()
    if approval is None:
        raise Refusal(text("There is no approved event %(id)s.", id=section_id))
    return approval


def lock_approval(section_id: int) -> Approval:
    """Locks an approved section's system, and returns its approval."""
    lock_system(approval_of(section_id).system)
    # Read it again: it may have changed while this waited for the lock.
    return approval_of(section_id)


def _start_editing(editor: HistoryEditor, section_id: int) -> Approval:
    """Locks the system and then the section, checks the actor, and notes the event as it is."""
    approval = lock_approval(section_id)
    section = lock_section(editor.actor, section_id)
    approval.section = section
    require_deciding(editor.actor, section)
    editor.replaced.events[section_id] = approval.event_json
    editor.note_event(approval)
    return approval
