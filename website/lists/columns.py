"""A row of a public list, and its columns in the CSV file, the workbook, the API and the page."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any, Literal, NamedTuple

from django.utils.translation import gettext_lazy as _

from players.models import Player
from players.privacy.public import PublicPlayer
from website.lists.filters import STATUSES

Sex = Literal["M", "F"]
Status = Literal["active", "inactive", "removed"]


class ListRow(NamedTuple):
    """One line of a list as the public sees it."""

    rank: int | None  # Within the filter.
    overall_rank: int | None
    player: PublicPlayer
    rating: int | None
    previous: int | None  # None too if the list before has not made it public.
    change: int | None
    games: int
    last_played: date
    status: str
    is_new: bool
    rule: str


class ListColumn(NamedTuple):
    """One column of a list. The API has them all, and the files have those with a heading."""

    name: str  # In the CSV header and in the API.
    type: Any
    value: Callable[[ListRow], Any]
    heading: object = None
    width: int = 9  # In the workbook.
    words: Mapping[str, object] = {}  # What the workbook writes for each code.
    # Adds it to the end of the page's table, whose other cells each combine several columns.
    on_page: bool = False


SEXES = dict(Player.Sex.choices)

COLUMNS = (
    ListColumn("rank", int | None, lambda row: row.rank, _("Rank"), width=8),
    ListColumn("overall_rank", int | None, lambda row: row.overall_rank),
    ListColumn("id", str, lambda row: row.player.number, _("Number"), width=13),
    ListColumn("name", str, lambda row: row.player.name, _("Name"), width=16),
    ListColumn("sex", Sex, lambda row: row.player.sex, _("Sex"), width=6, words=SEXES),
    ListColumn(
        "birth_year", int | None, lambda row: row.player.birth_year, _("Birth year"), width=10
    ),
    ListColumn("region", str, lambda row: row.player.region, _("Region"), width=20),
    ListColumn("title", str, lambda row: row.player.title, _("Title"), width=14),
    ListColumn("rating", int | None, lambda row: row.rating, _("Rating")),
    ListColumn("previous", int | None, lambda row: row.previous),
    ListColumn("change", int | None, lambda row: row.change, _("Change")),
    ListColumn("games", int, lambda row: row.games, _("Games"), on_page=True),
    ListColumn("last_played", date, lambda row: row.last_played, _("Last played"), width=14),
    ListColumn("status", Status, lambda row: row.status, _("Status"), width=10, words=STATUSES),
    ListColumn("is_new", bool, lambda row: row.is_new),
)
FILE_COLUMNS = [column for column in COLUMNS if column.heading is not None]
PAGE_COLUMNS = [column for column in COLUMNS if column.on_page]
