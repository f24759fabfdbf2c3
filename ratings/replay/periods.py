"""Runs the engine on a stored period: all of it, or only as much as a change can reach.

A period holds the events that one list counts. Events and players are given by their ids.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet

from common.db.bulk import fetch_rows
from rating_engine.period import Period, affects_later_events
from rating_engine.values import Adjustment, Entries, Event, RatedEvent, Result
from ratings.models import Approval, EventResult, RatingList, decode_event, decode_result
from ratings.storage.adjustments import read_adjustments
from ratings.storage.lists import read_entries
from ratings.storage.results import StoredResults, fetch_results, read_stored, write_results
from ratings.systems import Calendar


class Turn(NamedTuple):
    """An event's place in history. Turns sort into the order in which events count (G6, G7)."""

    list_date: date
    end: date
    start: date
    name: str
    digest: str
    event: int

    @classmethod
    def of(cls, approval: Approval) -> "Turn":
        return cls(
            list_date=approval.list_date,
            end=approval.end,
            start=approval.start,
            name=approval.name,
            digest=approval.digest,
            event=approval.pk,
        )


TURN_COLUMNS = ("list_date", "end", "start", "name", "digest", "pk")  # In the order of its fields.
BEFORE_ALL_EVENTS = Turn(
    list_date=date.min, end=date.min, start=date.min, name="", digest="", event=0
)


class PeriodResults(NamedTuple):
    """What the engine gave for a period, beside what the database has."""

    period: Period
    players: set[int] | None  # Those for whom `period` is complete. None means everyone.
    results: dict[int, list[Result]]  # By event, for the events that were rated.
    stored: Mapping[int, StoredResults]  # What the database has for those events.

    def store(self) -> None:
        write_results(self.results, self.stored)


def players_of(event: Event) -> set[int]:
    """Returns the ids of an event's players. Guests have none."""
    return {entrant.player for entrant in event.entrants if entrant.player is not None}


def latest_date_by(dates: Iterable[date], day: date) -> date | None:
    """Returns the latest of `dates` that is not after `day`."""
    return max((candidate for candidate in dates if candidate <= day), default=None)


class StoredPeriod:
    """The approved events of the list dated `list_date`. Without a date, all pending events.

    A forecast passes `unissued`: by date, the lists that would be issued before this one. A
    replay passes the entries of the list before that it has `already_read`.
    """

    def __init__(
        self,
        calendar: Calendar,
        list_date: date | None = None,
        unissued: Mapping[date, Entries] | None = None,
        already_read: Entries | None = None,
    ) -> None:
        self.already_read = already_read or {}
        self.calendar = calendar
        self.unissued = unissued or {}
        self.previous_list = calendar.before(list_date) if list_date else calendar.latest
        self.previous_date = max(self.unissued, default=_date_of(self.previous_list))
        self.list_date = list_date or date.max

    def calculate_all(self, previous: Entries | None = None) -> PeriodResults:
        """Rates every event, with every player on the list before.

        `previous` is all of that list, for a caller that has it already.
        """
        calculation = self.rate_all(
            read_entries(self.previous_list) if previous is None else previous
        )
        return calculation._replace(stored=read_stored(calculation.results))

    def rate_all(self, previous: Entries) -> PeriodResults:
        """Does as `calculate_all`, but reads no stored results, so its own cannot be stored."""
        events = self.read_events()
        period = Period(self.calendar.timeline, previous, self._read_adjustments())
        results = self._rate_in_turn(period, events, stored_results={})
        return PeriodResults(period, players=None, results=results, stored={})

    def calculate_every_event(self) -> PeriodResults:
        """Rates every event, without reading the players who have none."""
        return self.calculate_from(edited=list(self._read_turns()), affected={})

    def calculate_from(
        self, edited: Collection[int], affected: Mapping[int, Turn]
    ) -> PeriodResults:
        """Rates the `edited` events, and each `affected` player's events after the turn given.

        A new result can affect its player's later events, and through them other players. So this
        repeats until it reaches no more events.
        """
        events = self.read_events(edited) if edited else {}
        unrated = self._read_turns()  # The events that nothing has reached so far.
        for turn in events:
            del unrated[turn.event]
        reached = _find_reached_events(affected, unrated)
        while True:
            if reached:
                events |= self.read_events(reached)
                unrated = {event: turn for event, turn in unrated.items() if event not in reached}
            calculation = self._calculate_some(events, affected, unrated)
            last_unrated = max(unrated.values(), default=BEFORE_ALL_EVENTS)
            newly_affected: dict[int, Turn] = {}
            for turn in sorted(turn for turn in events if turn < last_unrated):
                stored = calculation.stored.get(turn.event, {})
                for player in _players_affected_later(calculation.results[turn.event], stored):
                    newly_affected.setdefault(player, turn)
            reached = _find_reached_events(newly_affected, unrated)
            if not reached:
                return calculation

    def period_before(self, players: Collection[int], turn: Turn | None = None) -> Period:
        """Returns where the stored results leave these players before `turn`, or at the end."""
        stored_results = self._read_results(players)
        if turn:
            stored_results = {
                other: results
                for other, results in stored_results.items()
                if other < turn and other.event != turn.event
            }
        period = self._start_period(players)
        self._rate_in_turn(period, events={}, stored_results=stored_results)
        return period

    def preview_event(self, event: Event, turn: Turn) -> RatedEvent:
        """Returns what an event would give if it counted at `turn`. Nothing is stored."""
        players = players_of(event)
        period = self.period_before(players, turn)
        in_force = read_entries(self.calendar.in_force(event.start), players)
        return period.rate(event, in_force)

    def read_events(self, ids: Iterable[int] | None = None) -> dict[Turn, Event]:
        """Returns the period's events: all of them, or those among `ids`."""
        rows = self._approvals(ids).values_list("system", "event_json", *TURN_COLUMNS)
        events = {}
        for system, event_json, *turn_fields in fetch_rows(rows):
            turn = Turn(*turn_fields)
            if self._includes(system, turn):
                events[turn] = decode_event(event_json)
        return events

    def _read_turns(self, ids: Iterable[int] | None = None) -> dict[int, Turn]:
        """Returns the turns of the period's events, by event: all, or those among `ids`."""
        rows = self._approvals(ids).values_list("system", *TURN_COLUMNS)
        turns = {}
        for system, *turn_fields in fetch_rows(rows):
            turn = Turn(*turn_fields)
            if self._includes(system, turn):
                turns[turn.event] = turn
        return turns

    def _approvals(self, ids: Iterable[int] | None) -> QuerySet[Approval]:
        if ids is not None:
            # By id alone, or SQLite would walk the index of all the period's events.
            # The caller leaves out those of other periods, with `_includes`.
            return Approval.objects.filter(pk__among=ids)
        return Approval.objects.filter(
            system=self.calendar.system,
            list_date__gt=self.previous_date,
            list_date__lte=self.list_date,
        )

    def _includes(self, system: str, turn: Turn) -> bool:
        is_in_dates = self.previous_date < turn.list_date <= self.list_date
        return is_in_dates and system == self.calendar.system

    def _read_results(self, players: Collection[int]) -> dict[Turn, list[Result]]:
        """Returns these players' stored results in this period."""
        if not players:
            return {}
        # A player has few events, so they are found by player, however many the period has.
        found = EventResult.objects.filter(player__among=players)
        rows = fetch_rows(found.values_list("approval", "figures"))
        return _decode_by_turn(rows, self._read_turns({event for event, _figures in rows}))

    def _read_previous(self, players: Collection[int]) -> Entries:
        known = self.already_read
        others = read_entries(self.previous_list, set(players) - known.keys())
        return others | {player: known[player] for player in players if player in known}

    def _start_period(self, players: Collection[int]) -> Period:
        previous = self._read_previous(players)
        return Period(self.calendar.timeline, previous, self._read_adjustments(players))

    def _read_adjustments(self, players: Collection[int] | None = None) -> dict[int, Adjustment]:
        if self.list_date == date.max:  # No one list closes the pending events.
            return {}
        return read_adjustments(self.calendar.system, self.previous_date, self.list_date, players)

    def _calculate_some(
        self, events: Mapping[Turn, Event], affected: Iterable[int], unrated: Mapping[int, Turn]
    ) -> PeriodResults:
        """Rates `events`, reading only their players and the `affected` ones.

        The period's other events, the `unrated` ones, count as they are stored.
        """
        players = set(affected)
        for event in events.values():
            players |= players_of(event)
        period = self._start_period(players)
        rows = fetch_results(unrated, players, "figures")
        results = self._rate_in_turn(period, events, _decode_by_turn(rows, unrated))
        return PeriodResults(period, players=players, results=results, stored=read_stored(results))

    def _rate_in_turn(
        self,
        period: Period,
        events: Mapping[Turn, Event],
        stored_results: Mapping[Turn, list[Result]],
    ) -> dict[int, list[Result]]:
        """Rates `events` and returns their results. Other events count as they are stored."""
        in_force = self._read_lists_in_force(events, period.previous)
        results = {}
        for turn in sorted(events.keys() | stored_results.keys()):
            if turn in events:
                results[turn.event] = period.rate(events[turn], in_force[turn]).results
            else:
                period.count(stored_results[turn], turn.event, turn.start, turn.end)
        return results

    def _read_lists_in_force(
        self, events: Mapping[Turn, Event], previous: Entries
    ) -> dict[Turn, Entries]:
        """Returns the entries in force on each event's first day (G5).

        That is usually the `previous` list. An older one is read once, for the players who need it.
        """
        entries_by_date = {**self.unissued, self.previous_date: previous}
        dates = {}
        to_read: dict[RatingList | None, set[int]] = defaultdict(set)
        for turn, event in events.items():
            issued = self.calendar.in_force(turn.start)
            dates[turn] = latest_date_by(self.unissued, turn.start) or _date_of(issued)
            if dates[turn] not in entries_by_date:
                to_read[issued] |= players_of(event)
        for rating_list, players in to_read.items():
            entries_by_date[_date_of(rating_list)] = read_entries(rating_list, players)
        return {turn: entries_by_date[day] for turn, day in dates.items()}


def _date_of(rating_list: RatingList | None) -> date:
    return rating_list.date if rating_list else date.min


def _decode_by_turn(
    rows: Iterable[tuple[int, str]], turns: Mapping[int, Turn]
) -> dict[Turn, list[Result]]:
    """Decodes pairs of an event and a result's figures, if the event is among `turns`."""
    results = defaultdict(list)
    for event, figures in rows:
        if event in turns:
            results[turns[event]].append(decode_result(figures))
    return results


def _find_reached_events(affected: Mapping[int, Turn], turns: Mapping[int, Turn]) -> set[int]:
    """Returns the events among `turns` that an affected player has after their own turn."""
    rows = fetch_results(turns, affected, "player")
    return {event for event, player in rows if turns[event] > affected[player]}


def _players_affected_later(results: Iterable[Result], stored: StoredResults) -> list[int]:
    """Returns the players whose result has changed in a way that can alter their later events."""
    return [
        result.player
        for result in results
        if result.player is not None
        and (result.no not in stored or affects_later_events(stored[result.no].result, result))
    ]
