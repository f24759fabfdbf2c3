"""What a visitor may narrow a list by. Each is a public fact, so no filter tells more than the rows do."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from accounts.models import Authority
from accounts.regions import split_typed
from common.findings import Refusal, text
from common.spreadsheets.cells import parse_sex
from players.cells import parse_title
from rating_engine.values import ACTIVE, INACTIVE, REMOVED

AGE_GROUPS = {f"U{age}": age for age in range(8, 19, 2)}
STATUSES = {ACTIVE: _("Active"), INACTIVE: _("Inactive"), REMOVED: _("Removed")}
VIEWS = {
    "ranking": _("Ranking"),
    "newcomers": _("Newcomers"),
    "gainers": _("Top gainers"),
    "removed": _("Removed"),
}


class Filter(NamedTuple):
    """The first four say whom a player is ranked among. The last two only choose which of them are shown."""

    sex: str = ""
    region: str = ""
    age: str = ""
    title: str = ""
    status: str = ""
    view: str = ""

    @property
    def group(self) -> "Filter":
        return self._replace(status="", view="")


NO_FILTER = Filter()


def parse_filter(query: Mapping[str, str]) -> Filter:
    sex, region, age, title, status, view = (query.get(name, "").strip() for name in Filter._fields)
    return Filter(
        sex and parse_sex(sex),
        region and _parse_region(region),
        _one_of(AGE_GROUPS, "age", age.upper()),
        title and parse_title(title),
        _one_of(STATUSES, "status", status.lower()),
        _one_of(VIEWS, "view", view.lower()),
    )


def first_birth_year(age_group: str, year: int) -> int:
    """U10 is whoever turns 10 or less in the list's year. A finer rule would give birth dates away."""
    return year - AGE_GROUPS[age_group]


def _one_of(choices: Collection[str], name: str, value: str) -> str:
    if value and value not in choices:
        raise Refusal(
            text("“%(name)s” must be one of: %(choices)s.", name=name, choices=", ".join(choices))
        )
    return value


def _parse_region(typed: str) -> str:
    """A unit gets the same answer as a place that does not exist."""
    if typed.isprintable():
        spellings = [typed, "/".join(split_typed(typed[:200]))]
        regions = Authority.objects.filter(path__in=spellings).exclude(level=Authority.Level.UNIT)
        if paths := list(regions.values_list("path", flat=True)):
            return typed if typed in paths else paths[0]
    raise Refusal(
        text("There is no such region. Give a province, city or county, as in 广东/深圳.")
    )
