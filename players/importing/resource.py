"""The register as a django-import-export resource: how each column is read and written."""

from import_export.fields import Field
from import_export.resources import Resource

from common.spreadsheets.cells import DateOrder, parse_date, parse_sex
from players.facts import cells
from players.facts.periods import StoredPeriods, latest_period, parse_periods, write_periods
from players.importing.widgets import BIRTH_WIDGET, CellWidget, DateCellWidget


def _parse_iso_date(cell: str, order: DateOrder | None) -> str:
    return parse_date(cell, order).isoformat()


def _write_first_day(periods: StoredPeriods) -> str | None:
    return latest_period(periods).first


def _write_last_day(periods: StoredPeriods) -> str | None:
    return latest_period(periods).last


def _write_earlier_periods(periods: StoredPeriods) -> str:
    return write_periods(periods[:-1])


class PlayerResource(Resource):
    """The register's columns.

    An import uses their widgets, but not `import_data`, which keeps several copies of every row.
    """

    id = Field("number", widget=CellWidget(cells.parse_number))
    name = Field("name", widget=CellWidget(cells.parse_name))
    sex = Field("sex", widget=CellWidget(parse_sex))
    birth_date = Field("birth", widget=BIRTH_WIDGET)
    region = Field("home__path", widget=CellWidget())
    title = Field("title", widget=CellWidget(cells.parse_title))
    consent = Field("consent", widget=CellWidget(cells.parse_consent))
    fide_id = Field("fide_id", widget=CellWidget(cells.parse_outside_id))
    fmjd_id = Field("fmjd_id", widget=CellWidget(cells.parse_outside_id))
    fmjd_100 = Field("fmjd_100", widget=CellWidget(cells.parse_rating))
    fmjd_64 = Field("fmjd_64", widget=CellWidget(cells.parse_rating))
    national_rating = Field("national_rating", widget=CellWidget(cells.parse_rating))
    registered_from = Field(
        "registrations", widget=DateCellWidget(_parse_iso_date, _write_first_day)
    )
    registered_until = Field(
        "registrations", widget=DateCellWidget(_parse_iso_date, _write_last_day)
    )
    earlier_periods = Field(
        "registrations", widget=CellWidget(parse_periods, _write_earlier_periods)
    )
    club = Field("club", widget=CellWidget(cells.parse_club))
