"""Reads and writes each approved event's results."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import msgspec
from django.db.models import BigIntegerField, QuerySet, TextField, Value
from django.db.models.functions import Coalesce, Concat

from common.db.bulk import fetch_rows, insert_rows, update_rows
from common.db.prepared import PreparedQuery
from rating_engine.values import Result
from ratings.models import EventResult, decode_result

_encode = msgspec.json.Encoder().encode


class StoredResult(msgspec.Struct, frozen=True, gc=False):
    """One row of `EventResult`. Most are only compared, so it is decoded when asked."""

    player: int | None
    figures: str

    @property
    def result(self) -> Result:
        return decode_result(self.figures)

    def holds(self, result: Result) -> bool:
        """Tells whether it is this result. An old row may leave out fields that have defaults."""
        if self.player != result.player:
            return False
        return self.figures == _encode(result).decode() or self.result == result


StoredResults = Mapping[int, StoredResult]  # One event's, by start number.


def are_stored(results: Collection[Result], stored: StoredResults) -> bool:
    """Tells whether the database holds exactly these results for an event."""
    if len(results) != len(stored):
        return False
    return all(result.no in stored and stored[result.no].holds(result) for result in results)


def read_stored(events: Collection[int]) -> Mapping[int, StoredResults]:
    """Returns what the database holds for each of these events."""
    stored: dict[int, dict[int, StoredResult]] = defaultdict(dict)
    rows = EventResult.objects.filter(approval__among=events)
    columns = rows.values_list("approval", "no", "player", "figures")
    for event, no, player, figures in fetch_rows(columns):
        stored[event][no] = StoredResult(player, figures)
    return stored


def fetch_results(
    events: Collection[int], players: Collection[int], column: str
) -> list[tuple[int, Any]]:
    """Returns the event, and one column, of each result that these players have in these events."""
    if not events or not players:
        return []
    # Given both as keys, SQLite would choose an index without knowing how many there are of each.
    if len(players) <= len(events):
        found = EventResult.objects.filter(player__among=players)
        found = found.alias(event=_unindexed("approval")).filter(event__among=events)
    else:
        found = EventResult.objects.filter(approval__among=events)
        found = found.alias(entrant=_unindexed("player")).filter(entrant__among=players)
    return fetch_rows(found.values_list("approval", column))


def _unindexed(column: str) -> Coalesce:
    return Coalesce(column, 0, output_field=BigIntegerField())


def read_results(event: int) -> list[Result]:
    """Returns an approved event's results, in order of start number."""
    stored = read_stored([event])[event]
    return [stored[no].result for no in sorted(stored)]


def read_some_results(event: int, numbers: Collection[int]) -> dict[int, Result]:
    """Returns the results of an approved event's entrants with these start numbers."""
    return {row.no: decode_result(row.figures) for row in _figures_of(event, numbers)}


@PreparedQuery
def _figures_of(event: int, numbers: Collection[int]) -> QuerySet[EventResult, Any]:
    rows = EventResult.objects.filter(approval=event, no__among=numbers)
    return rows.values_list("no", "figures")


@PreparedQuery
def entrant_players(
    events: Collection[int], numbers: Collection[int]
) -> QuerySet[EventResult, Any]:
    """Returns who has each of these start numbers in each of these events."""
    rows = EventResult.objects.filter(approval__among=events, no__among=numbers)
    return rows.values_list("approval", "no", "player")


def write_results(
    results: Mapping[int, Iterable[Result]], stored: Mapping[int, StoredResults]
) -> None:
    """Stores these events' results, touching only the rows that differ from `stored`."""
    added = []
    changed = []
    outdated = []
    for event, event_results in results.items():
        old = dict(stored.get(event, {}))
        for result in event_results:
            figures = _encode(result).decode()
            row = old.get(result.no)
            if row is None or row.player != result.player:
                added.append((event, result.no, result.player, figures))
                continue
            del old[result.no]
            if row.figures != figures:
                changed.append((figures, event, result.no))
        outdated += [f"{event}:{no}" for no in old]
    if changed:
        update_rows(EventResult, ["figures"], ["approval_id", "no"], changed)
    if outdated:
        key = Concat("approval", Value(":"), "no", output_field=TextField())
        rows = EventResult.objects.filter(approval__among=results).alias(key=key)
        rows.filter(key__among=outdated).delete()
    if added:
        insert_rows(EventResult, ("approval_id", "no", "player_id", "figures"), added)
