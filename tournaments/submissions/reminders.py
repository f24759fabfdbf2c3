"""Reminding arbiters of the ten days (rules G14): once shortly before the deadline, and once after it."""

from django.utils import timezone

from common.findings import text
from tournaments.models import Tournament
from tournaments.submissions.history import tell_arbiter

WARNING_DAYS = 3


def remind_arbiters() -> None:
    """A reminder's key holds the due date, so an event that is postponed gets its reminders again."""
    unreported = Tournament.objects.filter(
        state__in=[Tournament.State.ANNOUNCED, Tournament.State.DRAFT],
        end__lt=timezone.localdate(),
        arbiter__is_active=True,
    )
    for tournament in unreported.select_related("arbiter"):
        days_left, due = tournament.days_left, tournament.due
        if days_left is None or days_left > WARNING_DAYS:
            continue
        if days_left >= 0:
            subject = text("Report due soon: %(event)s", event=tournament)
            body = text("Submit the report by the end of %(due)s, Beijing time.", due=due)
            tell_arbiter(tournament, f"due:{due}", subject, body)
        else:
            subject = text("Report overdue: %(event)s", event=tournament)
            body = text(
                "It was due on %(due)s. Submit it now; a late report needs the officer's waiver.",
                due=due,
            )
            tell_arbiter(tournament, f"overdue:{due}", subject, body)
