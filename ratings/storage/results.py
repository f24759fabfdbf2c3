"""Reading and writing each approved event's results."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import msgspec
from django.db.models import TextField, Value
from django.db.models.functions import Concat

from common.db.bulk import fetch_rows, insert_rows
from rating_engine.values import Result
from ratings.models import EventResult, decode_result

_encode = msgspec.json.Encoder().encode
Stored = tuple[int | None, str]  # The player, and the figures.
StoredFigures = Mapping[int, Mapping[int, Stored]]  # By event, then by start number.


def stored_form(result: Result) -> Stored:
    return result.player, _encode(result).decode()


def read_figures(events: Collection[int]) -> StoredFigures:
    stored: dict[int, dict[int, Stored]] = defaultdict(dict)
    rows = EventResult.objects.filter(approval__among=events).values_list(
        "approval", "no", "player", "figures"
    )
    for row in fetch_rows(rows):
        stored[row[0]][row[1]] = row[2:]
    return stored


def read_results(event: int) -> list[Result]:
    """An approved event's results, by start number."""
    return [
        decode_result(figures) for _, (_, figures) in sorted(read_figures([event])[event].items())
    ]


def write_results(results: Mapping[int, Sequence[Result]], stored: StoredFigures) -> None:
    """Makes the stored results of these events equal `results`, touching only the rows that differ."""
    added, outdated = [], set()
    for event, fresh in results.items():
        old, new = stored.get(event, {}), {result.no: stored_form(result) for result in fresh}
        added += [(event, no, *row) for no, row in new.items() if old.get(no) != row]
        outdated |= {f"{event}:{no}" for no, row in old.items() if new.get(no) != row}
    if outdated:
        keyed = EventResult.objects.alias(
            key=Concat("approval", Value(":"), "no", output_field=TextField())
        )
        keyed.filter(approval__among=results, key__among=outdated).delete()
    if added:
        insert_rows(EventResult, ("approval_id", "no", "player_id", "figures"), added)
