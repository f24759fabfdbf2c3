"""Each system's lock, and where it stands in its calendar."""

from bisect import bisect_right
from datetime import date
from enum import StrEnum

from django.db.models import Min
from django.utils import timezone
from django.utils.functional import cached_property

from rating_engine import RULEBOOKS
from ratings.models import Approval, RatingList, System

SystemCode = StrEnum("System", {code: code for code in RULEBOOKS})  # type: ignore[misc]


def lock_system(code: str) -> System:
    """Held to the end of the transaction. On SQLite the transaction itself is the lock, as it begins IMMEDIATE."""
    return System.objects.select_for_update().get_or_create(code=code)[0]


def lock_systems() -> None:
    """For work that may touch several. Always in one order, and before any other lock, so that none can deadlock."""
    for code in sorted(RULEBOOKS):
        lock_system(code)


class Calendar:
    """A system's issued lists, as they were when it was made."""

    def __init__(self, system: str) -> None:
        self.system, self.rulebook = system, RULEBOOKS[system]
        self.lists = list(RatingList.objects.filter(system=system).order_by("date"))

    @property
    def latest(self) -> RatingList | None:
        return self.lists[-1] if self.lists else None

    @property
    def opening(self) -> RatingList | None:
        return self.lists[0] if self.lists and self.lists[0].is_opening else None

    @cached_property
    def next_date(self) -> date | None:
        """G15: a system that starts empty has no next list until an event is approved."""
        if self.latest:
            return self.rulebook.list_after(self.latest.date)
        return Approval.objects.filter(system=self.system).aggregate(first=Min("list_date"))[
            "first"
        ]

    def due(self, through: date | None = None) -> list[date]:
        last, dates, day = min(through or date.max, timezone.localdate()), [], self.next_date
        while day and day <= last:
            dates.append(day)
            day = self.rulebook.list_after(day)
        return dates

    def in_force(self, day: date) -> RatingList | None:
        """G5, and G15 for a day before the opening list."""
        position = bisect_right(self.lists, day, key=lambda each: each.date)
        return self.lists[position - 1] if position else self.opening

    def before(self, list_date: date) -> RatingList | None:
        return next((each for each in reversed(self.lists) if each.date < list_date), None)

    def list_for(self, end: date) -> date:
        """G6: the list that takes an event approved now."""
        return self.rulebook.list_after(max(end, self.latest.date) if self.latest else end)

    def is_issued(self, list_date: date) -> bool:
        return self.latest is not None and list_date <= self.latest.date

    def is_provisional(self, start: date) -> bool:
        """G5: whether the list in force on that day is yet to be issued. It never is for an event on an issued list."""
        return self.next_date is not None and start >= self.next_date
