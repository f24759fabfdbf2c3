"""Reading and writing each approved event's results."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import msgspec

from ratings.engine.values import Result
from ratings.models import EventResult, decode_result
from ratings_office.bulk import fetch_rows, insert_rows

_encode = msgspec.json.Encoder().encode
StoredFigures = Mapping[int, Mapping[int, str]]  # By event, then by start number.


def figures_of(result: Result) -> str:
    return _encode(result).decode()


def read_figures(events: Collection[int]) -> StoredFigures:
    stored: dict[int, dict[int, str]] = defaultdict(dict)
    rows = EventResult.objects.filter(approval__among=events).values_list("approval", "no", "figures")
    for event, no, figures in fetch_rows(rows):
        stored[event][no] = figures
    return stored


def read_results(event: int) -> list[Result]:
    """An approved event's results, by start number."""
    return [decode_result(figures) for _, figures in sorted(read_figures([event])[event].items())]


def write_results(results: Mapping[int, Sequence[Result]], stored: StoredFigures) -> None:
    """Makes the stored results of these events equal `results`, touching only the rows that differ."""
    added = []
    for event, fresh in results.items():
        outdated = dict(stored.get(event, {}))
        for result in fresh:
            if outdated.get(result.no) == (figures := figures_of(result)):
                del outdated[result.no]
            else:
                added.append((event, result.no, result.player, figures))
        if outdated:
            EventResult.objects.filter(approval=event, no__among=outdated).delete()
    if added:
        insert_rows(EventResult, ("approval_id", "no", "player_id", "figures"), added)
