"""Times list pages, search and downloads, and their baselines."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from tempfile import TemporaryFile

from django.conf import settings
from tablib import Dataset
from xlsxwriter import Workbook

from benchmarks import stock
from benchmarks.specs import AMATEUR, LATEST_LIST, Figures
from benchmarks.timing import cold_and_warm, seconds_for
from benchmarks.visitors import Visitor
from players.models import Player
from players.search.searching import search_public
from ratings.models import Revision

WORKBOOK_ADDRESS = f"/lists/{AMATEUR}/latest.xlsx"
WORKBOOK_COLUMNS = [
    "player__number",
    "player__name",
    "player__sex",
    "player__birth_year",
    "player__home__path",
    "player__title",
    "rating",
    "previous",
    "games",
    "last_played",
    "status",
]


def time_uncached_list_pages(prefix: str, kind: str) -> Figures:
    """Times the pages under /`prefix`/, emptying the page cache before each request."""
    return _time_list_pages(Visitor.time_uncached_page, prefix, kind)


def time_cached_list_pages(prefix: str, kind: str) -> Figures:
    """Times the pages under /`prefix`/. The cold request is the one that fills the cache."""
    return _time_list_pages(Visitor.time_page, prefix, kind)


def _time_list_pages(timer: Callable[[Visitor, str], float], prefix: str, kind: str) -> Figures:
    settings.ROOT_URLCONF = stock.__name__
    visitor = Visitor()
    addresses = [f"/{prefix}/{AMATEUR}/?{query}" for query in _query_strings(kind)]
    return cold_and_warm(*(partial(timer, visitor, each) for each in addresses), is_quick=True)


def _query_strings(kind: str) -> list[str]:
    latest = Revision.objects.get(rating_list__system=AMATEUR, rating_list__date=LATEST_LIST)
    last_page = latest.active // stock.PAGE_SIZE
    by_kind = {
        "first": ["page=1"],
        "deep": [f"page={last_page // 2}", f"page={last_page}"],
        "filtered": ["sex=F", f"sex=F&page={last_page // 5}", "region=广东", "sex=F&region=北京"],
    }
    return by_kind[kind]


def time_search() -> Figures:
    return _time_searches(search_public)


def time_stock_search() -> Figures:
    return _time_searches(stock.search_by_icontains)


def _time_searches(search: Callable[[str], object]) -> Figures:
    names = list(Player.objects.order_by("pk").values_list("name", flat=True)[:5000])
    random = Random(0)
    whole_names = random.sample(names, 6)
    given_names = [name[1:] for name in random.sample(names, 4)]
    surnames = [name[:1] for name in random.sample(names, 2)]
    texts = [*whole_names, *given_names, *surnames]
    return cold_and_warm(*(partial(seconds_for, search, text) for text in texts))


def time_workbook() -> Figures:
    shutil.rmtree(settings.HOME / "downloads", ignore_errors=True)
    return Figures(cold=Visitor().time_page(WORKBOOK_ADDRESS))


def time_stored_workbook() -> Figures:
    """Times downloading the workbook that `time_workbook` has made in another process."""
    return cold_and_warm(partial(Visitor().time_page, WORKBOOK_ADDRESS))


def time_xlsxwriter_workbook() -> Figures:
    def write() -> None:
        options = {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}
        with TemporaryFile() as file, Workbook(file, options) as workbook:
            sheet = workbook.add_worksheet()
            sheet.write_row(0, 0, ["rank", *WORKBOOK_COLUMNS])
            for number, row in enumerate(_workbook_rows(), 1):
                sheet.write_row(number, 0, row)

    return Figures(cold=seconds_for(write))


def time_tablib_workbook() -> Figures:
    def write() -> None:
        Dataset(*_workbook_rows(), headers=["rank", *WORKBOOK_COLUMNS]).export("xlsx")

    return Figures(cold=seconds_for(write))


def _workbook_rows() -> Iterator[list[object]]:
    rows = stock.ranked_entries(AMATEUR).values_list(*WORKBOOK_COLUMNS)
    for place, row in enumerate(rows.iterator(), 1):
        yield [place, *row]
