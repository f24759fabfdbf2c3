"""Reminding arbiters of the deadline for a report (rules G14)."""

from django.db import transaction
from django.utils import timezone

from accounts.actors import Actor
from accounts.models import Notice
from common.findings import Refusal, Text, text
from tournaments.access import lock_section
from tournaments.amendments import amendments_read_once
from tournaments.models import Section
from tournaments.submissions.history import log_action, notice_key, notify_arbiter

WARNING_DAYS = 3


@amendments_read_once()
def remind_arbiters() -> None:
    """Sends one reminder shortly before each tournament's deadline, and one after it.

    A reminder's key holds the due date, so a postponed tournament gets its reminders again.
    """
    unreported = Section.objects.filter(
        state__in=[Section.State.ANNOUNCED, Section.State.DRAFT],
        end__lt=timezone.localdate(),
        arbiter__is_active=True,
    )
    reminded = set()
    for section in unreported.select_related("arbiter", "tournament").order_by("end", "pk"):
        days_left = section.days_left
        due = section.due
        if days_left is None or days_left > WARNING_DAYS or section.tournament_id in reminded:
            continue
        reminded.add(section.tournament_id)
        name = section.tournament.name or section.name
        if days_left >= 0:
            subject = text("Report due soon: %(event)s", event=name)
            body = text("Submit the report by the end of %(due)s, Beijing time.", due=due)
            notify_arbiter(section, f"due:{due}", subject, body)
        else:
            subject = text("Report overdue: %(event)s", event=name)
            body = _overdue_message(section)
            notify_arbiter(section, f"overdue:{due}", subject, body)


@transaction.atomic
def send_reminder(actor: Actor, section: Section) -> None:
    """Reminds the arbiter of an overdue or returned report, at most once a day."""
    section = lock_section(actor, section.pk)
    actor.require_officer(section.system, section.authority.path)
    if section.arbiter is None or not section.arbiter.is_active:
        raise Refusal(text("This event has no arbiter with an active account to remind."))
    if section.state == Section.State.RETURNED and section.current:
        comment = section.current.return_comment
        body = text("The rating officer asks for a change: %(comment)s", comment=comment)
    elif section.days_overdue:
        body = _overdue_message(section)
    else:
        raise Refusal(text("This report is neither overdue nor returned."))
    key = f"reminder:{timezone.localdate()}"
    if Notice.objects.filter(user=section.arbiter, key=notice_key(section, key)).exists():
        return
    subject = text("Reminder from the rating officer: %(event)s", event=section)
    notify_arbiter(section, key, subject, body)
    log_action(actor, section, "remind", text("Reminded the arbiter."))


def _overdue_message(section: Section) -> Text:
    return text(
        "It was due on %(due)s. Submit it now; a late report needs the officer's waiver.",
        due=section.due,
    )
