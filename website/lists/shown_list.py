"""What a list's page shows round its rows: tabs, menus, counts and links."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.places.regions import PROVINCES, display_path
from accounts.templatetags.systems import system_title
from common.templatetags.office import day
from players.facts.age_groups import USUAL_AGE_GROUPS, first_birth_year
from publication.sign_off import paths_up_from
from rating_engine.values import ACTIVE, INACTIVE
from website.lists.columns import PAGE_COLUMNS, SEXES, ListRow
from website.lists.filters import NO_FILTER, STATUSES, VIEWS, ListFilter
from website.lists.public_list import ListArchive, PublicList

PROVINCE_ORDER = {province: place for place, province in enumerate(PROVINCES)}


class ViewTab(NamedTuple):
    view: str
    label: object
    query: str


class FilterMenu(NamedTuple):
    name: str
    label: str
    current: str
    choices: Sequence[tuple[str, object]]


class ShownList:
    """A list under a visitor's filter. `asked_revision` is the number in the address, if any."""

    def __init__(
        self,
        archive: ListArchive,
        public_list: PublicList,
        chosen: ListFilter,
        asked_revision: int | None,
    ) -> None:
        rating_list = public_list.rating_list
        self.public_list = public_list
        self.chosen = chosen
        self.asked_revision = asked_revision
        self.group = public_list.group(chosen)
        self.total = f"{len(public_list.select(chosen)):,}"
        self.is_filtered = chosen.with_view("") != NO_FILTER
        self.is_grouped = chosen.group != NO_FILTER
        self.is_superseded = public_list.revision != archive.latest_revision(rating_list)
        self.earlier = archive.before(rating_list)
        self.later = archive.after(rating_list)
        self.system_address = _system_address(public_list.system)
        self.list_address = f"{self.system_address}{public_list.date}"
        self.unfiltered_query = ListFilter(view=chosen.view).query_string(asked_revision)

    @property
    def title(self) -> str:
        return f"{system_title(self.public_list.system)} · {day(self.public_list.date)}"

    @property
    def born_from(self) -> int:
        return first_birth_year(self.chosen.age, self.public_list.date.year)

    def plain_columns(self) -> dict[str, Callable[[ListRow], object]]:
        """Returns how to get each of the table's last cells from a row, by its heading."""
        return {str(column.heading): column.value for column in PAGE_COLUMNS}

    def tabs(self) -> list[ViewTab]:
        if self.public_list.rating_list.is_opening:
            return []
        group = self.chosen.group
        return [
            ViewTab(view, label, query=group.with_view(view).query_string(self.asked_revision))
            for view, label in VIEWS.items()
            if view != "removed" or len(self.public_list.everyone.removed)
        ]

    def menus(self) -> list[FilterMenu]:
        chosen = self.chosen
        titles = self.public_list.titles
        if chosen.title and chosen.title not in titles:
            titles = [*titles, chosen.title]
        ages = USUAL_AGE_GROUPS
        if chosen.age and chosen.age not in ages:
            ages = [*ages, chosen.age]
        regions = [(path, display_path(path)) for path in _regions(self.public_list, chosen.region)]
        statuses = [(status, STATUSES[status]) for status in (ACTIVE, INACTIVE)]
        return [
            FilterMenu("sex", _("Sex"), chosen.sex, list(SEXES.items())),
            FilterMenu("age", _("Age group"), chosen.age, [(age, age) for age in ages]),
            FilterMenu("region", _("Region"), chosen.region, regions),
            FilterMenu("title", _("Title"), chosen.title, [(title, title) for title in titles]),
            FilterMenu("status", _("Activity"), chosen.status, statuses),
        ]


@cache
def _system_address(system: str) -> str:
    return reverse("lists:latest", args=[system])


def _regions(public_list: PublicList, chosen_region: str) -> list[str]:
    """Returns the provinces, the chosen region and those above it, and the places under each."""
    regions = set()
    for region in paths_up_from(chosen_region):
        regions.add(region)
        regions.update(public_list.regions_under.get(region, ()))
    regions.discard("")  # The whole country is the menu's "All".
    return sorted(regions, key=_menu_order)


def _menu_order(region: str) -> tuple[int, list[str]]:
    parts = region.split("/")
    return PROVINCE_ORDER.get(parts[0], len(PROVINCES)), parts
