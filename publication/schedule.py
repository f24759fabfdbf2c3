"""Keeps a system's schedule: issues what is due, and tells the officers.

It is safe to run at any time, and twice.
"""

from datetime import date, timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts.actors import SCHEDULE, Actor
from accounts.jobs.starting import start_job
from accounts.jobs.store import Job
from accounts.models import Notice
from accounts.notices import notify, officers_for
from common.findings import Text, text
from common.tasks.progress import report_progress
from publication.catching_up import CatchUp
from publication.issuing import is_live
from publication.next_list import calculate_next_list
from rating_engine import RULEBOOKS
from ratings.models import System
from ratings.systems import Calendar, read_switches

SUMMARY_DAYS_AHEAD = 3
# Spelt out, since `reverse` would make a worker import every page.
SYSTEM_PAGE = "/desk/officer/systems/{system}/"


class ScheduleStatus(NamedTuple):
    next_date: date | None
    live: bool
    held: bool

    @property
    def overdue(self) -> bool:
        """Whether the system is live, and its next list's date has passed."""
        return self.is_due_by(timezone.localdate() - timedelta(days=1))

    def is_due_by(self, day: date) -> bool:
        """Returns whether the system is live, and its next list is dated `day` or earlier."""
        return self.live and self.next_date is not None and self.next_date <= day


def status_of(system: str) -> ScheduleStatus:
    calendar = Calendar(system)
    switches = read_switches(system)
    return ScheduleStatus(
        next_date=calendar.next_date, live=is_live(switches, calendar), held=switches.held
    )


def keep_schedule(system: str) -> None:
    """Issues the lists that are due, and tells the officers of one that is overdue or coming up."""
    try:
        if status_of(system).is_due_by(timezone.localdate()):
            CatchUp(SCHEDULE, system, _scheduled_dates, report_progress).run()
    finally:
        # A list that cannot be issued is the one that most needs an alert.
        status = status_of(system)
        if status.overdue:
            _send_overdue_alert(system, status)
    if status.is_due_by(timezone.localdate() + timedelta(days=SUMMARY_DAYS_AHEAD)):
        _send_summary(system, status)


def start_catch_up(actor: Actor, system: str, message: Text) -> Job:
    """Has the schedule kept now, for an officer who has set a system live or released it.

    `message` is what the officer is told when that is done.
    """
    return start_job(
        actor,
        _catch_up,
        system,
        message,
        title=text("Issuing the lists that are due"),
        then=SYSTEM_PAGE.format(system=system),
        safe_to_repeat=True,
    )


def _catch_up(actor: Actor, system: str, message: Text) -> Text:
    keep_schedule(system)
    return message


def _scheduled_dates(switches: System, calendar: Calendar) -> list[date]:
    return calendar.due() if is_live(switches, calendar) and not switches.held else []


def _send_overdue_alert(system: str, status: ScheduleStatus) -> None:
    subject = text(
        "Overdue: the list of %(date)s (%(system)s)", date=status.next_date, system=_title(system)
    )
    if status.held:
        body = text("An officer is holding it.")
    else:
        body = text("It could not be issued. See the server's log.")
    key = f"overdue:{system}:{status.next_date}"
    notify(officers_for(system, ""), key, subject, body, link=SYSTEM_PAGE.format(system=system))


def _send_summary(system: str, status: ScheduleStatus) -> None:
    """Sends each officer one summary of the next list."""
    # Stored notices have this key. Under another, their officers would be told twice.
    key = f"draft:{system}:{status.next_date}"
    officers = list(officers_for(system, ""))
    already_told = Notice.objects.filter(user__in=officers, key=key).count()
    if already_told == len(officers):
        return
    next_list = calculate_next_list(system)
    if next_list is None:
        return
    subject = text(
        "Coming up: the list of %(date)s (%(system)s)", date=next_list.date, system=_title(system)
    )
    body = text(
        "As things stand it counts %(events)s events and lists %(listed)s players: "
        "%(new)s new, %(removed)s removed and %(inactive)s newly inactive. "
        "%(rescues)s unapproved reports would save someone from lapsing. You can hold the list.",
        events=next_list.events,
        listed=next_list.listed,
        new=len(next_list.newcomers),
        removed=len(next_list.removed),
        inactive=len(next_list.inactive),
        rescues=len(next_list.rescues),
    )
    notify(officers, key, subject, body, link=SYSTEM_PAGE.format(system=system))


def _title(system: str) -> Text:
    return Text(RULEBOOKS[system].title)
