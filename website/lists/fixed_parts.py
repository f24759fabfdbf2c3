"""The parts of a list's page that are the same on each of its pages. They hold no name, and are drawn once."""

from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.regions import PROVINCES, display_path
from players.models import Player
from publication.sign_off import paths_up_from
from rating_engine.values import ACTIVE, INACTIVE
from website.lists.distribution import distribution_of
from website.lists.filters import AGE_GROUPS, STATUSES, VIEWS, Filter, first_birth_year
from website.lists.public_list import PublicList

PROVINCE_ORDER = {province: place for place, province in enumerate(PROVINCES)}


@lru_cache(maxsize=16)
def fixed_parts(
    shown: PublicList, chosen: Filter, revision: int | None, language: str
) -> dict[str, str]:
    """`revision` is the number that the visitor asked for, if any, and `language` is the active one."""
    shelf_address = reverse("lists:latest", args=[shown.system])
    addresses = {"shelf_address": shelf_address, "address": f"{shelf_address}{shown.date}"}
    context = (
        {"shown": shown} | addresses | _choices(shown, chosen, revision) | _counts(shown, chosen)
    )
    return addresses | {
        part: render_to_string(f"lists/_{part}.html", context)
        for part in ("controls", "table_head", "aside")
    }


def query_of(chosen: Filter, revision: int | None = None) -> str:
    query = urlencode(
        {
            name: value
            for name, value in (*chosen._asdict().items(), ("revision", revision))
            if value
        }
    )
    return query and f"?{query}"


def _choices(shown: PublicList, chosen: Filter, revision: int | None) -> dict[str, Any]:
    return {
        "chosen": chosen,
        "revision": revision,
        "is_filtered": any(chosen._replace(view="")),
        "is_grouped": any(chosen.group),
        "born_from": chosen.age and first_birth_year(chosen.age, shown.date.year),
        "fields": _fields(shown, chosen),
        "tabs": [
            (view, query_of(chosen.group._replace(view=view), revision), VIEWS[view])
            for view in _views(shown)
        ],
        "unfiltered": query_of(Filter(view=chosen.view), revision),
        "download_query": query_of(chosen._replace(view=""), revision),
    }


def _counts(shown: PublicList, chosen: Filter) -> dict[str, Any]:
    group = shown.group(chosen.group)
    ranked = shown.having(ACTIVE, group)
    return {
        "total": f"{len(shown.select(chosen)):,}",
        "active": f"{len(ranked):,}",
        "inactive": f"{len(shown.having(INACTIVE, group)):,}",
        "distribution": distribution_of(shown, ranked),
    }


def _views(shown: PublicList) -> list[str]:
    if shown.rating_list.is_opening:
        return []
    return [view for view in VIEWS if view != "removed" or shown.select(Filter(view=view))]


def _fields(shown: PublicList, chosen: Filter) -> list[tuple[str, str, str, Any]]:
    """Each filter's name, label, chosen value and choices."""
    titles = dict.fromkeys(filter(None, [*shown.titles, chosen.title]))
    return [
        ("sex", _("Sex"), chosen.sex, Player.Sex.choices),
        ("age", _("Age group"), chosen.age, [(group, group) for group in AGE_GROUPS]),
        (
            "region",
            _("Region"),
            chosen.region,
            [(path, display_path(path)) for path in _regions(shown, chosen.region)],
        ),
        ("title", _("Title"), chosen.title, [(title, title) for title in titles]),
        (
            "status",
            _("Activity"),
            chosen.status,
            [(status, STATUSES[status]) for status in (ACTIVE, INACTIVE)],
        ),
    ]


def _regions(shown: PublicList, region: str) -> list[str]:
    """The provinces, and under the chosen region's own line the places one step down."""
    opened = paths_up_from(region)
    paths = {*opened[:-1], *(path for parent in opened for path in shown.regions.get(parent, ()))}
    return sorted(
        paths,
        key=lambda path: (
            PROVINCE_ORDER.get(path.partition("/")[0], len(PROVINCES)),
            path.split("/"),
        ),
    )
