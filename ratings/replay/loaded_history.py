"""A system's history up to one list, read once so that it can be rated under many sets of rules.

Unlike `recalculate_history`, it holds every event in memory, and goes on past the issued lists.
"""

from collections import deque
from collections.abc import Iterator, Mapping
from datetime import date
from typing import NamedTuple

from rating_engine.period import Period
from rating_engine.timeline import Timeline
from rating_engine.values import Adjustment, Entries, Event, Result
from ratings.replay.periods import StoredPeriod, latest_date_by
from ratings.storage.adjustments import read_adjustments
from ratings.storage.lists import read_entries
from ratings.systems import Calendar


class LoadedPeriod(NamedTuple):
    list_date: date
    events: list[Event]  # In the order in which they count.
    adjustments: dict[int, Adjustment]


class RatedPeriod(NamedTuple):
    results: dict[int, list[Result]]  # By event, in the order in which they count.
    entries: Entries


def dates_through_today(calendar: Calendar) -> list[date]:
    """Returns the dates of the issued lists, and then of those that are due."""
    return [each.date for each in calendar.lists] + calendar.due()


class LoadedHistory:
    """The opening list, events and adjustments that lead to the list dated `through`."""

    def __init__(self, calendar: Calendar, through: date) -> None:
        self.opening = read_entries(calendar.opening)
        self.opening_date = calendar.opening.date if calendar.opening else date.min
        self.periods: list[LoadedPeriod] = []
        self._date_in_force: dict[int, date] = {}  # By event (G5).
        self._last_needed: dict[date, date] = {}  # By a list's date: the last list that reads it.

        dates = [self.opening_date]
        for day in dates_through_today(calendar):
            if self.opening_date < day <= through:
                self._load_period(calendar, day, earlier_dates=dates)
                dates.append(day)

    @property
    def games(self) -> int:
        return sum(len(event.games) for period in self.periods for event in period.events)

    def last_period(
        self, timeline: Timeline, times: Mapping[int, int] | None = None
    ) -> RatedPeriod:
        [last] = deque(self.rate(timeline, times), maxlen=1)
        return last  # The only one that is kept.

    def rate(
        self, timeline: Timeline, times: Mapping[int, int] | None = None
    ) -> Iterator[RatedPeriod]:
        """Yields the opening list as it is stored, and then each later one under these rules.

        `times` says how often to count an event, if not once.
        """
        times = times or {}
        entries: Entries = self.opening
        lists = {self.opening_date: entries}
        yield RatedPeriod({}, entries)
        for list_date, events, adjustments in self.periods:
            period = Period(timeline, entries, adjustments)
            results = {}
            for event in events:
                in_force = lists[self._date_in_force[event.key]]
                for _time in range(times.get(event.key, 1)):
                    results[event.key] = period.rate(event, in_force).results
            entries = period.close(list_date)
            lists = {
                day: kept
                for day, kept in lists.items()
                if self._last_needed.get(day, day) > list_date
            }
            lists[list_date] = entries
            yield RatedPeriod(results, entries)

    def _load_period(self, calendar: Calendar, day: date, earlier_dates: list[date]) -> None:
        previous = earlier_dates[-1]
        by_turn = StoredPeriod(calendar, day, unissued={previous: {}}).read_events()
        events = [by_turn[turn] for turn in sorted(by_turn)]
        for event in events:
            in_force = latest_date_by(earlier_dates, event.start) or self.opening_date
            self._date_in_force[event.key] = in_force
            self._last_needed[in_force] = day
        adjustments = read_adjustments(calendar.system, previous, day)
        self.periods.append(LoadedPeriod(day, events, adjustments))
