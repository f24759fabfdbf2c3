"""List pages, search and downloads."""

import shutil
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import mean

import tablib
from django.conf import settings

from benchmarks import stock
from benchmarks.federation import MAIN
from benchmarks.timing import MEASUREMENTS, measurement, median_of, seconds_for
from benchmarks.visitors import Visitor
from players.models import Player
from players.search.finding import search_public
from ratings.storage.lists import entries, find_revision
from website.lists.stored_files import downloads_folder
from website.lists.views import PAGE_SIZE

WORKBOOK = f"/lists/{MAIN}/latest.xlsx"


def _queries() -> dict[str, list[str]]:
    revision = find_revision(MAIN)
    assert revision
    last = revision.active // PAGE_SIZE
    return {
        "first": ["page=1"],
        "deep": [f"page={last // 2}", f"page={last}"],
        "filtered": [
            "sex=F&page=1",
            f"sex=F&page={last // 5}",
            "region=广东&page=2",
            "sex=F&region=北京&page=1",
        ],
    }


def list_page(kind: str, whose: str) -> float:
    settings.ROOT_URLCONF = stock.__name__
    visitor = Visitor()
    get = visitor.get_uncached if whose == "uncached" else visitor.get
    address = f"/{'stock' if whose == 'stock' else 'lists'}/{MAIN}/"
    repeats = 500 if whose == "cached" else 20
    return mean(
        median_of(repeats, partial(get, f"{address}?{query}")) for query in _queries()[kind]
    )


for _kind in ("first", "deep", "filtered"):
    for _whose in ("cached", "uncached", "stock"):
        MEASUREMENTS[f"{_kind}_page_{_whose}"] = partial(list_page, _kind, _whose)


@measurement
def first_page_of_a_process() -> float:
    """It reads the list into the columns that later pages and filters use."""
    visitor = Visitor()
    visitor.get("/rules/")
    return seconds_for(partial(visitor.get, f"/lists/{MAIN}/?sex=F"))


def _searching(search: Callable[[str], object]) -> float:
    """Whole names, given names and surnames."""
    names = Random(0).sample(
        list(Player.objects.order_by("pk").values_list("name", flat=True)[:5000]), 12
    )
    typed = [*names[:6], *(name[1:] for name in names[6:10]), *(name[0] for name in names[10:])]
    return mean(median_of(7, partial(search, text)) for text in typed)


@measurement
def search() -> float:
    return _searching(search_public)


@measurement
def icontains_scan() -> float:
    return _searching(stock.search)


@measurement
def workbook() -> float:
    shutil.rmtree(downloads_folder(), ignore_errors=True)
    visitor = Visitor()
    visitor.get("/rules/")
    return seconds_for(partial(visitor.get, WORKBOOK))


@measurement
def workbook_again() -> float:
    return median_of(5, partial(Visitor().get, WORKBOOK))


@measurement
def tablib_workbook() -> float:
    revision = find_revision(MAIN)
    assert revision
    facts = ("number", "name", "sex", "birth_year", "home__path", "title")
    columns = [
        *(f"player__{fact}" for fact in facts),
        "rating",
        "previous",
        "games",
        "last_played",
        "status",
    ]
    rows = entries(revision).order_by("-rating").values_list(*columns)
    return seconds_for(
        lambda: tablib.Dataset(
            *((place, *row) for place, row in enumerate(rows, 1)), headers=["rank", *columns]
        ).export("xlsx")
    )
