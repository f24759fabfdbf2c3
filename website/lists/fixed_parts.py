"""The parts of a list's page that are the same on every page of it. They hold no name."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.places.regions import PROVINCES, display_path
from players.facts.age_groups import USUAL_AGE_GROUPS, first_birth_year
from players.models import Player
from publication.sign_off import paths_up_from
from rating_engine.values import ACTIVE, INACTIVE
from ratings.distribution import distribution_of
from website.lists.columns import PAGE_COLUMNS
from website.lists.filters import (
    NO_FILTER,
    STATUSES,
    VIEWS,
    ListFilter,
)
from website.lists.public_list import PublicList

PROVINCE_ORDER = {province: place for place, province in enumerate(PROVINCES)}


class FixedParts(NamedTuple):
    system_address: str
    list_address: str
    controls: str
    table_head: str
    aside: str


class ViewTab(NamedTuple):
    view: str
    label: object
    query: str


class FilterMenu(NamedTuple):
    name: str
    label: str
    current: str
    choices: Sequence[tuple[str, object]]


@lru_cache(maxsize=16)
def render_fixed_parts(
    public_list: PublicList, chosen: ListFilter, revision: int | None, language: str
) -> FixedParts:
    """Renders the tabs, the filters, the table's head and the side column.

    `revision` is the number that the visitor asked for, if any. `language` is the active one, and
    is here only to be part of the cache's key.
    """
    system_address = reverse("lists:latest", args=[public_list.system])
    list_address = f"{system_address}{public_list.date}"
    group = public_list.group(chosen)
    without_view = chosen.with_view("")
    context = {
        "public_list": public_list,
        "system_address": system_address,
        "list_address": list_address,
        "chosen": chosen,
        "revision": revision,
        "is_filtered": without_view != NO_FILTER,
        "is_grouped": chosen.group != NO_FILTER,
        "born_from": first_birth_year(chosen.age, public_list.date.year) if chosen.age else None,
        "tabs": _tabs(public_list, chosen, revision),
        "menus": _menus(public_list, chosen),
        "unfiltered_query": ListFilter(view=chosen.view).query_string(revision),
        # These name the revision, so that a correction cannot come between the page and its file.
        "download_query": chosen.query_string(public_list.revision.number),
        "whole_list_query": NO_FILTER.query_string(public_list.revision.number),
        "columns": PAGE_COLUMNS,
        "total": f"{len(public_list.select(chosen)):,}",
        "active": f"{len(group.active):,}",
        "inactive": f"{len(group.inactive):,}",
        "distribution": distribution_of(group.active_by_rating),
    }
    return FixedParts(
        system_address=system_address,
        list_address=list_address,
        controls=render_to_string("lists/_controls.html", context),
        table_head=render_to_string("lists/_table_head.html", context),
        aside=render_to_string("lists/_aside.html", context),
    )


def _tabs(public_list: PublicList, chosen: ListFilter, revision: int | None) -> list[ViewTab]:
    if public_list.rating_list.is_opening:
        return []
    return [
        ViewTab(view, label, query=chosen.group.with_view(view).query_string(revision))
        for view, label in VIEWS.items()
        if view != "removed" or public_list.everyone.removed
    ]


def _menus(public_list: PublicList, chosen: ListFilter) -> list[FilterMenu]:
    titles = public_list.titles
    if chosen.title and chosen.title not in titles:
        titles = [*titles, chosen.title]
    ages = USUAL_AGE_GROUPS
    if chosen.age and chosen.age not in ages:
        ages = [*ages, chosen.age]
    regions = [(path, display_path(path)) for path in _regions(public_list, chosen.region)]
    statuses = [(status, STATUSES[status]) for status in (ACTIVE, INACTIVE)]
    return [
        FilterMenu("sex", _("Sex"), chosen.sex, Player.Sex.choices),
        FilterMenu("age", _("Age group"), chosen.age, [(age, age) for age in ages]),
        FilterMenu("region", _("Region"), chosen.region, regions),
        FilterMenu("title", _("Title"), chosen.title, [(title, title) for title in titles]),
        FilterMenu("status", _("Activity"), chosen.status, statuses),
    ]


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
