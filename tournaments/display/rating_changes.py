"""An event's rating changes, laid out for a table. Every figure is the engine's."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from rating_engine.values import Result
from tournaments.report import Report

BASES = {"base": _("base"), "fmjd": "FMJD", "national": _("national"), "first": _("first rating")}


class ChangeRow(NamedTuple):
    rank: int | None
    name: str
    url: str
    working_url: str
    result: Result
    basis: str  # Where his rating in the event is from, unless from the list.


def change_rows(
    report: Report,
    results: Mapping[int, Result],
    names: Mapping[int, str],
    urls: Mapping[int, str] | None = None,
    working_urls: Mapping[int, str] | None = None,
) -> list[ChangeRow]:
    """In order of place. The mappings are by start number; an entrant without a result is left out."""
    urls, working_urls = urls or {}, working_urls or {}
    bases = {basis: str(label) for basis, label in BASES.items()}
    entrants = sorted(
        report.players, key=lambda entrant: (entrant.rank is None, entrant.rank, entrant.no)
    )
    ranked = [
        (entrant.no, entrant.rank, results[entrant.no])
        for entrant in entrants
        if entrant.no in results
    ]
    return [
        ChangeRow(
            rank,
            names[no],
            urls.get(no, ""),
            working_urls.get(no, ""),
            result,
            bases.get(result.basis, ""),
        )
        for no, rank, result in ranked
    ]
