"""Reminding arbiters of the deadline for a report (rules G14)."""

from django.utils import timezone

from common.findings import text
from tournaments.models import Tournament
from tournaments.submissions.history import notify_arbiter

WARNING_DAYS = 3


def remind_arbiters() -> None:
    """Sends one reminder shortly before each deadline, and one after it.

    A reminder's key holds the due date, so a postponed tournament gets its reminders again.
    """
    unreported = Tournament.objects.filter(
        state__in=[Tournament.State.ANNOUNCED, Tournament.State.DRAFT],
        end__lt=timezone.localdate(),
        arbiter__is_active=True,
    )
    for tournament in unreported.select_related("arbiter"):
        days_left = tournament.days_left
        due = tournament.due
        if days_left is None or days_left > WARNING_DAYS:
            continue
        if days_left >= 0:
            subject = text("Report due soon: %(event)s", event=tournament)
            body = text("Submit the report by the end of %(due)s, Beijing time.", due=due)
            notify_arbiter(tournament, f"due:{due}", subject, body)
        else:
            subject = text("Report overdue: %(event)s", event=tournament)
            body = text(
                "It was due on %(due)s. Submit it now; a late report needs the officer's waiver.",
                due=due,
            )
            notify_arbiter(tournament, f"overdue:{due}", subject, body)
