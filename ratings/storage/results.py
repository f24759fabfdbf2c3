"""Reads and writes each approved event's results."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import msgspec
from django.db.models import QuerySet, TextField, Value
from django.db.models.functions import Concat

from common.db.bulk import fetch_rows, insert_rows
from common.db.prepared import PreparedQuery
from rating_engine.values import Result
from ratings.models import EventResult, decode_result

_encode = msgspec.json.Encoder().encode


class StoredResult(msgspec.Struct, frozen=True, gc=False):
    """One row of `EventResult`."""

    player: int | None
    result: Result


StoredResults = Mapping[int, StoredResult]  # One event's, by start number.


def as_stored(results: Iterable[Result]) -> StoredResults:
    """Returns what the database should hold for an event with these results."""
    return {result.no: StoredResult(result.player, result) for result in results}


def read_stored(events: Collection[int]) -> Mapping[int, StoredResults]:
    """Returns what the database holds for each of these events."""
    stored: dict[int, dict[int, StoredResult]] = defaultdict(dict)
    rows = EventResult.objects.filter(approval__among=events)
    columns = rows.values_list("approval", "no", "player", "figures")
    for event, no, player, figures in fetch_rows(columns):
        stored[event][no] = StoredResult(player, decode_result(figures))
    return stored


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
    outdated = []
    for event, event_results in results.items():
        old = stored.get(event, {})
        new = as_stored(event_results)
        for no, row in new.items():
            if old.get(no) != row:
                added.append((event, no, row.player, _encode(row.result).decode()))
        outdated += [f"{event}:{no}" for no, row in old.items() if new.get(no) != row]
    if outdated:
        key = Concat("approval", Value(":"), "no", output_field=TextField())
        rows = EventResult.objects.filter(approval__among=results).alias(key=key)
        rows.filter(key__among=outdated).delete()
    if added:
        insert_rows(EventResult, ("approval_id", "no", "player_id", "figures"), added)
