"""One authority's annual report, in the office's exact form or in the public one.

The public gets every count of people rounded down to a whole ten. Hiding only the small counts
would not do: a total less its shown parts, or a province less its cities, would give them back.
"""

from typing import Any

import msgspec
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Authority
from common.spreadsheets.writing import OutputSheet, SheetRow, file_name, xlsx_bytes
from publication.statistics.ages import AGE_BANDS, age_title
from publication.statistics.charts import BarValue, bar_chart
from publication.statistics.counting import AgeCount, TwoYears, YearTotals
from publication.statistics.figures import (
    AGES_NOTE,
    BANDS_NOTE,
    COUNTS,
    FEMALE,
    FIGURES,
    PLAYERS,
    ReportFigure,
)
from publication.statistics.tables import LABEL_WIDTH, StatisticsTable
from rating_engine import RULEBOOKS

BAND = 10
MOST_REGIONS_IN_A_CHART = 10
DEFINITION_WIDTH = 120


def public_authorities() -> QuerySet[Authority]:
    """Returns those whose path names no unit, which may be a child's school."""
    return Authority.objects.filter(path=F("public_path"))


class AnnualReport:
    def __init__(self, totals: TwoYears, authority: Authority, *, is_public: bool) -> None:
        self.totals = totals
        self.authority = authority
        self.is_public = is_public
        self.years = [str(totals.year), str(totals.year - 1)]
        self.note = str(BANDS_NOTE) if is_public else ""
        self.regions = self._regions()

    @property
    def subject(self) -> str:
        place = str(self.authority) if self.authority.path else _("The whole country")
        return f"{_(RULEBOOKS[self.totals.system].title)} · {place} · {self.totals.year}"

    @property
    def file_name(self) -> str:
        return file_name(f"{_('Annual report')}-{self.subject.replace(' · ', '-')}", "xlsx")

    @property
    def definitions(self) -> list[ReportFigure]:
        return FIGURES

    def tables(self) -> list[StatisticsTable]:
        tables = [self._summary(), self._ages()]
        if self.regions:
            tables.append(self._by_region())
        return tables

    def workbook(self) -> bytes:
        titles = [f"{_('Annual report')} · {self.subject}", self.note]
        definitions = OutputSheet(
            _("What the figures mean"),
            header=[_("Measure"), _("Definition")],
            rows=[[figure.title, figure.definition] for figure in FIGURES],
            widths=[LABEL_WIDTH, DEFINITION_WIDTH],
        )
        return xlsx_bytes([*(table.sheet(titles) for table in self.tables()), definitions])

    def as_json(self) -> dict[str, Any]:
        """Returns the exact figures, for the office's command."""
        return {
            "system": self.totals.system,
            "year": self.totals.year,
            **self._json_of(self.authority),
            "regions": [self._json_of(region) for region in self.regions],
        }

    def _json_of(self, authority: Authority) -> dict[str, Any]:
        this_year, last_year = msgspec.to_builtins(self._both_years(authority))
        return {"authority": authority.path, **this_year, "last_year": last_year}

    def _both_years(self, authority: Authority) -> list[YearTotals]:
        years = [self.totals.this_year, self.totals.last_year]
        return [year.get(authority.pk, YearTotals()) for year in years]

    def _regions(self) -> list[Authority]:
        """Returns the authorities directly below that have something to show, busiest first.

        Both go by what is shown. Otherwise a row, or its place, would tell of a hidden count.
        """
        places = public_authorities() if self.is_public else Authority.objects.all()
        regions = [
            region
            for region in places.filter(parent=self.authority).order_by("path")
            if any(value.size for figure in COUNTS for value in self._values(figure, region))
        ]
        return sorted(regions, key=lambda region: -self._values(PLAYERS, region)[0].size)

    def _people(self, count: int) -> BarValue:
        if not self.is_public:
            return BarValue(count, count)
        tens = count // BAND * BAND
        return BarValue(tens, f"{tens}+" if tens else f"<{BAND}")

    def _values(self, figure: ReportFigure, authority: Authority) -> list[BarValue]:
        """Returns a figure as the reader may have it, for this year and for last."""
        counts = [getattr(year, figure.name) for year in self._both_years(authority)]
        if figure.counts_people:
            return [self._people(count) for count in counts]
        return [BarValue(count or 0, count) for count in counts]

    def _summary(self) -> StatisticsTable:
        rows: list[SheetRow] = []
        for figure in FIGURES:
            now, before = self._values(figure, self.authority)
            row = [str(figure.title), now.shown, before.shown]
            if not self.is_public:
                is_known = None not in (now.shown, before.shown)
                row.append(now.size - before.size if is_known else None)
            rows.append(row)
        header = [_("Measure"), *self.years]
        if not self.is_public:
            header.append(_("Up or down"))
        return StatisticsTable(_("The year in figures"), header, rows)

    def _ages(self) -> StatisticsTable:
        years = self._both_years(self.authority)
        bars = {}
        rows: list[SheetRow] = []
        for band in AGE_BANDS:
            counts = [year.ages.get(band, AgeCount()) for year in years]
            players = [self._people(count.players) for count in counts]
            female = [self._people(count.female) for count in counts]
            bars[age_title(band)] = players
            rows.append([age_title(band), *(value.shown for value in players + female)])
        header = [_("Age group"), *self._headings([PLAYERS, FEMALE])]
        chart = bar_chart(self.years, bars)
        return StatisticsTable(_("By age"), header, rows, str(AGES_NOTE), chart)

    def _by_region(self) -> StatisticsTable:
        rows: list[SheetRow] = []
        for region in self.regions:
            values = [value for figure in FIGURES for value in self._values(figure, region)]
            rows.append([str(region), *(value.shown for value in values)])
        bars = {}
        for region in self.regions[:MOST_REGIONS_IN_A_CHART]:
            players = self._values(PLAYERS, region)
            if any(value.size for value in players):
                bars[str(region)] = players
        note = _(
            "The chart has the regions in which most players played. This authority's own "
            "events and players are in no row."
        )
        header = [_("Region"), *self._headings(FIGURES)]
        return StatisticsTable(_("By region"), header, rows, note, bar_chart(self.years, bars))

    def _headings(self, figures: list[ReportFigure]) -> list[str]:
        return [f"{figure.title} {year}" for figure in figures for year in self.years]
