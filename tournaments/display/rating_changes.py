"""An event's rating changes, laid out for a table. Every figure is the engine's."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from rating_engine.values import Result
from tournaments.report import Report, ReportEntrant

BASIS_LABELS = {
    "base": _("base"),
    "fmjd": "FMJD",
    "national": _("national"),
    "first": _("first rating"),
}


class ChangeRow(NamedTuple):
    rank: int | None
    name: str
    url: str
    working_url: str
    result: Result
    basis: str  # Where the entry rating is from, unless it is from the list.
    erratum_url: str


def change_rows(
    report: Report,
    results: Mapping[int, Result],
    names: Mapping[int, str],
    urls: Mapping[int, str] | None = None,
    working_urls: Mapping[int, str] | None = None,
    erratum_urls: Mapping[int, str] | None = None,
) -> list[ChangeRow]:
    """Returns a row for each entrant who has a result, by place. Mappings are by start number."""
    urls = urls or {}
    working_urls = working_urls or {}
    erratum_urls = erratum_urls or {}
    labels = {basis: str(label) for basis, label in BASIS_LABELS.items()}
    return [
        ChangeRow(
            rank=entrant.rank,
            name=names[entrant.no],
            url=urls.get(entrant.no, ""),
            working_url=working_urls.get(entrant.no, ""),
            result=results[entrant.no],
            basis=labels.get(results[entrant.no].basis, ""),
            erratum_url=erratum_urls.get(entrant.no, ""),
        )
        for entrant in sorted(report.players, key=_by_place)
        if entrant.no in results
    ]


def _by_place(entrant: ReportEntrant) -> tuple[bool, int | None]:
    """Sorts those without a place last. Equals keep their order."""
    return entrant.rank is None, entrant.rank
