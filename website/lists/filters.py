"""What a visitor may narrow a list by. Each is a public fact, so it tells no more than a row."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from accounts.models import Authority
from accounts.places.authorities import find_authority
from accounts.places.regions import split_typed_path
from common.db.prepared import PreparedQuery
from common.findings import Refusal, text
from common.spreadsheets.cells import parse_sex
from players.facts.age_groups import parse_age_group
from players.facts.cells import parse_title
from rating_engine.values import ACTIVE, INACTIVE, REMOVED

STATUSES = {ACTIVE: _("Active"), INACTIVE: _("Inactive"), REMOVED: _("Removed")}
VIEWS = {
    "ranking": _("Ranking"),
    "newcomers": _("Newcomers"),
    "gainers": _("Top gainers"),
    "removed": _("Removed"),
}
LONGEST_REGION = 200


class ListFilter(NamedTuple):
    """A visitor's choices. An empty one leaves everybody in."""

    # These choose the group of players, who are ranked among themselves.
    sex: str = ""
    region: str = ""
    age: str = ""
    title: str = ""
    # These only choose which of the group are shown.
    status: str = ""
    view: str = ""

    @property
    def group(self) -> "ListFilter":
        return self._replace(status="", view="")

    def with_view(self, view: str) -> "ListFilter":
        return self._replace(view=view)

    def query_string(self, revision: int | None = None) -> str:
        """Returns the end of an address that makes these choices, such as `?sex=F`."""
        parameters = self._asdict() | {"revision": revision}
        query = urlencode({name: value for name, value in parameters.items() if value})
        return f"?{query}" if query else ""


NO_FILTER = ListFilter()


def parse_filter(query: Mapping[str, str]) -> ListFilter:
    """Reads a request's parameters. Refuses an unknown value."""
    typed = {name: query.get(name, "").strip() for name in ListFilter._fields}
    return ListFilter(
        sex=parse_sex(typed["sex"]) if typed["sex"] else "",
        region=parse_region(typed["region"]) if typed["region"] else "",
        age=parse_age_group(typed["age"]) if typed["age"] else "",
        title=parse_title(typed["title"]) if typed["title"] else "",
        status=_require_choice("status", typed["status"].lower(), STATUSES),
        view=_require_choice("view", typed["view"].lower(), VIEWS),
    )


def _require_choice(name: str, value: str, choices: Collection[str]) -> str:
    if value and value not in choices:
        allowed = ", ".join(choices)
        raise Refusal(text("“%(name)s” must be one of: %(choices)s.", name=name, choices=allowed))
    return value


def parse_region(typed: str) -> str:
    """Returns a region's path. A school or other unit is refused like a place that is not there."""
    if typed.isprintable():
        tidied = "/".join(split_typed_path(typed[:LONGEST_REGION]))
        found = {each.path: each for each in _authorities_at([typed, tidied])}
        region = found.get(typed) or found.get(tidied)
        if region and region.level_now != Authority.Level.UNIT:
            return str(region.path_now)
        with suppress(Refusal):  # That of an ambiguous name could name a school.
            place = find_authority(typed[:LONGEST_REGION])  # It also knows 深圳 and 南山区.
            if place.path == place.public_path:
                return place.path
    message = text("There is no such region. Give a province, city or county, as in 广东/深圳.")
    raise Refusal(message)


@PreparedQuery
def _authorities_at(paths: Collection[str]) -> QuerySet[Authority, Any]:
    """Former paths count, so that a link from before a rename or a merge still works."""
    found = Authority.with_former.filter(path__among=paths).annotate(
        path_now=Coalesce("became__path", "path"), level_now=Coalesce("became__level", "level")
    )
    return found.values_list("path", "path_now", "level_now")
