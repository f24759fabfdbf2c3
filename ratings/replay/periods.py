"""Runs the engine on a stored period: all of it, or only as much as a change can reach."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import date
from typing import Any, NamedTuple

from common.db.bulk import fetch_rows
from rating_engine.period import Period, bearing
from rating_engine.values import Entries, Event, RatedEvent, Result
from ratings.models import Approval, EventResult, RatingList, decode_event, decode_result
from ratings.storage.lists import read_standings
from ratings.storage.results import Stored, StoredFigures, read_figures, stored_form, write_results
from ratings.systems import Calendar


class Turn(NamedTuple):
    """An event's place in history (G6, G7): turns sort into the order in which their events count."""

    list_date: date
    end: date
    start: date
    name: str
    digest: str
    event: int

    @classmethod
    def of(cls, approval: Approval) -> "Turn":
        return cls(
            approval.list_date,
            approval.end,
            approval.start,
            approval.name,
            approval.digest,
            approval.pk,
        )


BEGINNING = Turn(date.min, date.min, date.min, "", "", 0)
TURN_COLUMNS = (*Turn._fields[:-1], "pk")


class PeriodResults(NamedTuple):
    period: Period
    players: set[int] | None  # Those whom `period` has right; None is everyone.
    results: dict[int, list[Result]]  # Of the events that were rated.
    stored: StoredFigures  # What the database has for those events.

    def store(self) -> None:
        write_results(self.results, self.stored)


def players_of(event: Event) -> set[int]:
    return {entrant.player for entrant in event.entrants if entrant.player is not None}


def events_for(system: str, list_date: date) -> list[Event]:
    """In the order in which that list counts them."""
    return [
        each.event
        for each in sorted(Approval.objects.filter(system=system, list_date=list_date), key=Turn.of)
    ]


class StoredPeriod:
    """The events of the list dated `list_date`; or, without one, all that are pending, on the latest list."""

    def __init__(self, calendar: Calendar, list_date: date | None = None) -> None:
        self.calendar = calendar
        self.before = calendar.before(list_date) if list_date else calendar.latest
        self.after, self.through = (
            self.before.date if self.before else date.min,
            list_date or date.max,
        )

    def calculate_all(self, previous: Entries | None = None) -> PeriodResults:
        """`previous` is all of the list before, for a caller that has it already."""
        events = self._events(None)
        previous = read_standings(self.before) if previous is None else previous
        period, results = self._run(events, previous, {})
        return PeriodResults(period, None, results, read_figures(results))

    def calculate_from(
        self, edited: Collection[int], affected: Mapping[int, Turn]
    ) -> PeriodResults:
        """Rates the `edited` events, and those that an `affected` player has after the turn given for him.

        A new result can bear on its player's later events, and those on others, so it repeats until none is left.
        """
        affected, events = dict(affected), self._events(edited) if edited else {}
        calculation = None
        while True:
            reached = {
                turn.event
                for turn, player, _ in self._appearances(affected)
                if turn > affected[player]
            }
            reached -= {turn.event for turn in events}
            if calculation and not reached:
                return calculation
            events |= self._events(reached) if reached else {}
            players = set(affected).union(*map(players_of, events.values()))
            period, results = self._run(
                events, read_standings(self.before, players), self._stored_results(players)
            )
            calculation = PeriodResults(period, players, results, read_figures(results))
            for turn in events:
                for player in _with_new_bearing(
                    results[turn.event], calculation.stored.get(turn.event, {})
                ):
                    affected[player] = min(turn, affected.get(player, turn))

    def calculate_every_event(self) -> PeriodResults:
        """Like `calculate_all`, without reading the players who have no event."""
        return self.calculate_from([turn.event for turn, _ in self._approvals(None)], {})

    def as_far_as(self, players: Collection[int], turn: Turn | None = None) -> Period:
        """Where the stored results leave these players when `turn` comes, or after them all."""
        results = self._stored_results(players)
        if turn:
            results = {
                each: found
                for each, found in results.items()
                if each < turn and each.event != turn.event
            }
        return self._run({}, read_standings(self.before, players), results)[0]

    def try_out(self, event: Event, turn: Turn) -> RatedEvent:
        """What an event would give if it counted at `turn`. Nothing is stored."""
        players = players_of(event)
        return self.as_far_as(players, turn).rate(
            event, read_standings(self.calendar.in_force(event.start), players)
        )

    def _approvals(
        self, keys: Iterable[int] | None, column: str = "submission"
    ) -> list[tuple[Turn, Any]]:
        system = self.calendar.system
        if keys is None:
            found = Approval.objects.filter(
                system=system, list_date__gt=self.after, list_date__lte=self.through
            )
        else:  # By key alone, or SQLite would walk the index of all the period's events.
            found = Approval.objects.filter(pk__among=keys)
        rows = fetch_rows(found.values_list(*TURN_COLUMNS, "system", column))
        return [
            (Turn(*row[:-2]), row[-1])
            for row in rows
            if row[-2] == system and self.after < row[0] <= self.through
        ]

    def _events(self, keys: Iterable[int] | None) -> dict[Turn, Event]:
        return {turn: decode_event(stored) for turn, stored in self._approvals(keys, "event_json")}

    def _appearances(
        self, players: Collection[int], column: str = "no"
    ) -> list[tuple[Turn, int, str]]:
        if not players:
            return []
        # A player has few events, so it is by player that they are found, however many the period has.
        rows = fetch_rows(
            EventResult.objects.filter(player__among=players).values_list(
                "approval", "player", column
            )
        )
        turns = {turn.event: turn for turn, _ in self._approvals({row[0] for row in rows})}
        return [(turns[event], player, value) for event, player, value in rows if event in turns]

    def _stored_results(self, players: Collection[int]) -> dict[Turn, list[Result]]:
        results = defaultdict(list)
        for turn, _, figures in self._appearances(players, "figures"):
            results[turn].append(decode_result(figures))
        return results

    def _run(
        self, events: Mapping[Turn, Event], previous: Entries, standing: Mapping[Turn, list[Result]]
    ) -> tuple[Period, dict[int, list[Result]]]:
        """Rates `events` in turn, among other events whose results are `standing` as stored."""
        older: dict[RatingList | None, set[int]] = defaultdict(set)
        in_force = {turn: self.calendar.in_force(turn.start) for turn in events}
        for turn, rating_list in in_force.items():
            if rating_list != self.before:
                older[rating_list] |= players_of(events[turn])
        lists = {each: read_standings(each, players) for each, players in older.items()} | {
            self.before: previous
        }

        period, results = Period(self.calendar.rulebook, previous), {}
        for turn in sorted(events.keys() | standing.keys()):
            if turn in events:
                results[turn.event] = period.rate(events[turn], lists[in_force[turn]]).results
            else:
                period.count(standing[turn], turn.event, turn.end)
        return period, results


def _with_new_bearing(results: Iterable[Result], stored: Mapping[int, Stored]) -> Iterable[int]:
    for result in results:
        old = stored.get(result.no)
        if result.player is not None and (
            old is None
            or (old != stored_form(result) and bearing(decode_result(old[1])) != bearing(result))
        ):
            yield result.player
