"""The calendar's one job: do what is due. It is safe to run at any time, and twice."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.actors import SCHEDULE
from accounts.models import Notice
from accounts.notices import notify, officers_for
from common.findings import Text, text
from publication.issuing import is_live, issue_lists
from publication.next_list import draft_list
from rating_engine import RULEBOOKS
from ratings.models import System
from ratings.systems import Calendar, lock_system

SUMMARY_AHEAD = timedelta(3)
SYSTEM_PAGE = (
    "/desk/officer/systems/{}/"  # Spelt out, since `reverse` would make a worker import every page.
)


class Status(NamedTuple):
    next_date: date | None
    live: bool
    held: bool

    @property
    def overdue(self) -> bool:
        return self.live and self.next_date is not None and self.next_date < timezone.localdate()

    def is_due_within(self, period: timedelta) -> bool:
        return (
            self.live
            and self.next_date is not None
            and self.next_date <= timezone.localdate() + period
        )


def status_of(system: str) -> Status:
    calendar = Calendar(system)
    switches = System.objects.filter(code=system).first() or System(code=system)
    return Status(calendar.next_date, is_live(switches, calendar), switches.held)


def keep_schedule(system: str) -> None:
    try:
        if status_of(system).is_due_within(timedelta()):
            _issue(system)
    finally:  # A list that cannot be issued is the one that most needs an alert.
        status = status_of(system)
        if status.overdue:
            _raise_alert(system, status)
    if status.is_due_within(SUMMARY_AHEAD):
        _send_summary(system, status)


@transaction.atomic
def _issue(system: str) -> None:
    lock_system(system)
    status = status_of(system)  # Again, now that nobody can approve an old event or hold the list.
    if status.live and not status.held:
        issue_lists(SCHEDULE, system)


def _raise_alert(system: str, status: Status) -> None:
    subject = text(
        "Overdue: the list of %(date)s (%(system)s)", date=status.next_date, system=_title(system)
    )
    body = (
        text("An officer is holding it.")
        if status.held
        else text("It could not be issued. See the server's log.")
    )
    notify(
        officers_for(system, ""),
        f"overdue:{system}:{status.next_date}",
        subject,
        body,
        SYSTEM_PAGE.format(system),
    )


def _send_summary(system: str, status: Status) -> None:
    key, officers = f"draft:{system}:{status.next_date}", list(officers_for(system, ""))
    if Notice.objects.filter(user__in=officers, key=key).count() == len(officers) or not (
        draft := draft_list(system)
    ):
        return
    body = text(
        "As things stand it counts %(events)s events and lists %(listed)s players: %(new)s new, %(removed)s removed "
        "and %(inactive)s newly inactive. %(rescues)s unapproved reports would save someone from lapsing. "
        "You can hold the list.",
        events=draft.events,
        listed=draft.listed,
        new=len(draft.newcomers),
        removed=len(draft.removed),
        inactive=len(draft.inactive),
        rescues=len(draft.rescues),
    )
    subject = text(
        "Coming up: the list of %(date)s (%(system)s)", date=draft.date, system=_title(system)
    )
    notify(officers, key, subject, body, SYSTEM_PAGE.format(system))


def _title(system: str) -> Text:
    return Text(RULEBOOKS[system].title)
