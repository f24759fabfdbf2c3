"""A system's rules over time: the rulebook in force on each day (V1)."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from datetime import MAXYEAR, date, timedelta
from operator import attrgetter
from typing import NamedTuple, cast

from rating_engine.parameter_kinds import ParameterError, ParameterValue
from rating_engine.rulebook import Rulebook
from rating_engine.rulebooks import RULEBOOKS

BEGINNING = date.min


class DatedValues(NamedTuple):
    """What one amendment sets. A value may also be given as it is typed, such as "1,4,7,10"."""

    start: date
    values: Mapping[str, ParameterValue]


class Span(NamedTuple):
    """A stretch of days with one rulebook."""

    first: date
    last: date
    rulebook: Rulebook


class ValuesConflict(ValueError):
    """The values that would be in force from `day` are impossible or contradict each other."""

    def __init__(self, day: date, cause: ParameterError) -> None:
        super().__init__(f"{day}: {cause}")
        self.day = day
        self.cause = cause


class Timeline:
    """A rulebook with its later versions and its amendments, in the order they were entered.

    Making one checks the values of every day, and raises `ValuesConflict`.
    """

    def __init__(self, printed: Rulebook, amendments: Iterable[DatedValues] = ()) -> None:
        self.printed = printed
        self.system = printed.system
        self.amendments = list(amendments)
        self._versions = {BEGINNING: printed, **printed.later_versions}
        self._starts: list[date] = []
        self._rulebooks: list[Rulebook] = []
        for day in sorted({*self._versions, *(each.start for each in self.amendments)}):
            rulebook = self._work_out(day)
            if not (self._rulebooks and rulebook.is_same_as(self._rulebooks[-1])):
                self._starts.append(day)
                self._rulebooks.append(rulebook)
        changes = [day for day in self._starts[1:] if day.year < MAXYEAR]  # A list must follow.
        self._first_lists = {self.list_after(day - timedelta(1)) for day in changes}

    def on(self, day: date) -> Rulebook:
        """Returns the rulebook of a day: an event's first, or a list's own (V2)."""
        return self._rulebooks[bisect_right(self._starts, day) - 1]

    def spans(self) -> Iterator[Span]:
        """Yields each rulebook with its days, from `BEGINNING` to `date.max`."""
        last_days = [*(day - timedelta(1) for day in self._starts[1:]), date.max]
        yield from map(Span, self._starts, last_days, self._rulebooks)

    def amended(self, amendment: DatedValues) -> "Timeline":
        """Returns this timeline with one more amendment, entered last."""
        return Timeline(self.printed, [*self.amendments, amendment])

    def differences(self, other: "Timeline") -> list[date]:
        """Returns, in order, the first day of each stretch in which the two have other rules."""
        starts = sorted({*self._starts, *other._starts})
        return [day for day in starts if not self.on(day).is_same_as(other.on(day))]

    def list_after(self, day: date) -> date:
        """Returns the date of the first list after that day (G6)."""
        while True:
            years, month = divmod(day.month, 12)
            day = date(day.year + years, month + 1, 1)
            if day.month in self.on(day).list_months:
                return day

    def has_new_rules(self, list_date: date) -> bool:
        """Tells whether the rules have changed since the list before this one."""
        return list_date in self._first_lists

    def _work_out(self, day: date) -> Rulebook:
        version = self._versions[max(start for start in self._versions if start <= day)]
        values: dict[str, ParameterValue] = {}
        # The sort is stable, so of two with one date the one entered later comes later.
        for amendment in sorted(self.amendments, key=attrgetter("start")):
            if amendment.start <= day:
                values.update(amendment.values)
        # Each version takes the parameters that it has. One that no version has is refused.
        elsewhere = {name for each in self._versions.values() for name in each.declarations}
        for name in elsewhere - version.declarations.keys():
            values.pop(name, None)
        try:
            return version.amended(**values) if values else version
        except ParameterError as cause:
            raise ValuesConflict(day, cause) from cause


def printed_rulebook(system: str) -> Rulebook:
    """Returns a system's rulebook with its default values. An office may have amended them."""
    return cast(Rulebook, RULEBOOKS[system])
