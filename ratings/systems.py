"""Each system's lock, and where it stands in its calendar."""

from bisect import bisect_right
from datetime import date
from enum import StrEnum

from django.db.models import Min
from django.utils import timezone
from django.utils.functional import cached_property

from players.edition import once_per_edition
from rating_engine import RULEBOOKS
from rating_engine.timeline import Timeline
from ratings.models import Approval, RatingList, System
from tournaments.amendments import stop_keeping_amendments, timeline_of

SystemCode = StrEnum("System", {code: code for code in RULEBOOKS})  # type: ignore[misc]


def lock_system(code: str) -> System:
    """Locks a system until the transaction ends, and returns its row.

    On SQLite the transaction itself is the lock, since it begins IMMEDIATE.
    """
    system, _created = System.objects.select_for_update().get_or_create(code=code)
    stop_keeping_amendments()
    return system


def read_switches(code: str) -> System:
    """Returns a system's row without locking it."""
    return System.objects.filter(code=code).first() or System(code=code)


def lock_systems() -> None:
    """Locks every system, for work that may touch several.

    They are always locked in one order, and before any other lock, so nothing can deadlock.
    """
    for code in sorted(RULEBOOKS):
        lock_system(code)


class Calendar:
    """A system's issued lists, oldest first, and its rules over time. Each is read once.

    A `timeline` takes the place of the office's own, to see what other rules would give.
    """

    def __init__(self, system: str, timeline: Timeline | None = None) -> None:
        self.system = system
        self.traits = RULEBOOKS[system]
        self.timeline = timeline or timeline_of(system)
        self.lists = list(RatingList.objects.filter(system=system).order_by("date"))

    @property
    def latest(self) -> RatingList | None:
        return self.lists[-1] if self.lists else None

    @property
    def opening(self) -> RatingList | None:
        if self.lists and self.lists[0].is_opening:
            return self.lists[0]
        return None

    @cached_property
    def next_date(self) -> date | None:
        """The next list's date. An empty system has none until an event is approved (G15)."""
        if self.latest:
            return self.timeline.list_after(self.latest.date)
        approvals = Approval.objects.filter(system=self.system)
        return approvals.aggregate(first=Min("list_date"))["first"]

    def due(self, through: date | None = None) -> list[date]:
        """Returns the dates of the lists that are due by today, stopping at `through`."""
        last_day = min(through or date.max, timezone.localdate())
        dates = []
        day = self.next_date
        while day and day <= last_day:
            dates.append(day)
            day = self.timeline.list_after(day)
        return dates

    def in_force(self, day: date) -> RatingList | None:
        """Returns the list in force on a day (G5). The opening list covers earlier days (G15)."""
        issued_by_then = bisect_right(self.lists, day, key=lambda rating_list: rating_list.date)
        if issued_by_then == 0:
            return self.opening
        return self.lists[issued_by_then - 1]

    def before(self, list_date: date) -> RatingList | None:
        """Returns the last list that is dated before `list_date`."""
        for rating_list in reversed(self.lists):
            if rating_list.date < list_date:
                return rating_list
        return None

    def list_for(self, end: date) -> date:
        """Returns the date of the list that takes an event ending on `end`, approved now (G6)."""
        if self.latest:
            return self.timeline.list_after(max(end, self.latest.date))
        return self.timeline.list_after(end)

    def is_issued(self, list_date: date) -> bool:
        return self.latest is not None and list_date <= self.latest.date

    def is_provisional(self, start: date) -> bool:
        """Returns whether the list in force on an event's first day is yet to be issued (G5).

        That is never so for an event on an issued list.
        """
        return self.next_date is not None and start >= self.next_date


@once_per_edition
def shared_calendar(system: str) -> Calendar:
    """Returns a system's calendar for reading only. Public pages share it."""
    return Calendar(system)
