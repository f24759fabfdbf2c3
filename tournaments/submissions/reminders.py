"""Reminding arbiters of the deadline for a report (rules G14)."""

from django.db import transaction
from django.utils import timezone

from accounts.actors import Actor
from accounts.models import Notice
from common.findings import Refusal, Text, text
from tournaments.access import lock_tournament
from tournaments.models import Tournament
from tournaments.submissions.history import log_action, notice_key, notify_arbiter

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
            body = _overdue_message(tournament)
            notify_arbiter(tournament, f"overdue:{due}", subject, body)


@transaction.atomic
def send_reminder(actor: Actor, tournament: Tournament) -> None:
    """Reminds the arbiter of an overdue or returned report, at most once a day."""
    tournament = lock_tournament(actor, tournament.pk)
    actor.require_officer(tournament.system, tournament.authority.path)
    if tournament.arbiter is None or not tournament.arbiter.is_active:
        raise Refusal(text("This event has no arbiter with an active account to remind."))
    if tournament.state == Tournament.State.RETURNED and tournament.current:
        comment = tournament.current.return_comment
        body = text("The rating officer asks for a change: %(comment)s", comment=comment)
    elif tournament.days_overdue:
        body = _overdue_message(tournament)
    else:
        raise Refusal(text("This report is neither overdue nor returned."))
    key = f"reminder:{timezone.localdate()}"
    if Notice.objects.filter(user=tournament.arbiter, key=notice_key(tournament, key)).exists():
        return
    subject = text("Reminder from the rating officer: %(event)s", event=tournament)
    notify_arbiter(tournament, key, subject, body)
    log_action(actor, tournament, "remind", text("Reminded the arbiter."))


def _overdue_message(tournament: Tournament) -> Text:
    return text(
        "It was due on %(due)s. Submit it now; a late report needs the officer's waiver.",
        due=tournament.due,
    )
