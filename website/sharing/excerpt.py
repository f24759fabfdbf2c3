"""The first rows of a filtered list, in words. The picture, table and frame all show these."""

from typing import NamedTuple

from django.conf import settings
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.places.regions import display_path
from common.findings import Refusal, text
from common.templatetags.office import DASH, day
from players.privacy.public import PublicPlayer
from rating_engine.values import ACTIVE
from website.lists.addresses import archive_or_404, list_or_404
from website.lists.columns import SEXES, ListRow
from website.lists.filters import NO_FILTER, STATUSES, VIEWS, parse_filter

USUAL_ROWS = 50
MOST_ROWS = 500
ADULT_AGE = 18


class ExcerptCell(NamedTuple):
    words: str
    is_figure: bool = False


class ListExcerpt:
    """What an address asks for: a list, its filters, and `top`, the number of rows."""

    def __init__(self, system: str, list_day: str, query: QueryDict) -> None:
        archive = archive_or_404(system)
        self.public_list = list_or_404(archive, list_day, query.get("revision"))
        revision = self.public_list.revision
        self.asked_revision = revision.number if query.get("revision") else None
        self.is_superseded = revision != archive.latest_revision(self.public_list.rating_list)
        chosen = parse_filter(query)
        self.chosen = chosen.with_view(chosen.view or "ranking")
        self.top = _parse_top(query.get("top", ""))
        positions = self.public_list.select(self.chosen)
        self.total = len(positions)
        self.rows = list(self.public_list.rows(positions[: self.top], self.chosen))

    @property
    def names_a_child(self) -> bool:
        return any(_may_be_named_child(row.player) for row in self.rows)

    @property
    def subtitle(self) -> str:
        """The list's date and revision, and the filters."""
        chosen = self.chosen
        parts = [_("Rating list of %(date)s") % {"date": day(self.public_list.date)}]
        if self.public_list.revision.number > 1:
            parts.append(_("Revision %(number)s") % {"number": self.public_list.revision.number})
        parts += [
            display_path(chosen.region) if chosen.region else "",
            str(SEXES.get(chosen.sex, "")),
            chosen.age,
            chosen.title,
            str(STATUSES.get(chosen.status, "")),
            str(VIEWS[chosen.view]),
        ]
        return " · ".join(filter(None, parts))

    @property
    def notes(self) -> list[str]:
        """What a reader who sees only the copy must know."""
        counts = {"shown": len(self.rows), "total": self.total}
        notes = [_("Players shown: %(shown)s of %(total)s.") % counts]
        if self.chosen.group != NO_FILTER:
            notes.append(_("Ranks are within the filter."))
        if not self.public_list.publicity.is_whole:
            notes.append(_("Only the parts that have been signed off are shown."))
        if self.is_superseded:
            notes.append(_("This list has been revised since."))
        if settings.IS_DEMO:
            notes.append(_("Every player, event and result here is invented."))
        return notes

    @property
    def headings(self) -> list[ExcerptCell]:
        return [
            ExcerptCell(_("Rank"), is_figure=True),
            ExcerptCell(_("Name")),
            ExcerptCell(_("Number")),
            ExcerptCell(_("Region")),
            ExcerptCell(_("Rating"), is_figure=True),
            ExcerptCell(_("Change"), is_figure=True),
        ]

    @property
    def lines(self) -> list[list[ExcerptCell]]:
        return [_cells_of(row) for row in self.rows]


def _cells_of(row: ListRow) -> list[ExcerptCell]:
    return [
        ExcerptCell(_rank_of(row), is_figure=True),
        ExcerptCell(row.player.name),
        ExcerptCell(row.player.number),
        ExcerptCell(display_path(row.player.region) if row.player.region else ""),
        ExcerptCell(str(row.rating or DASH), is_figure=True),
        ExcerptCell(_change_of(row), is_figure=True),
    ]


def _rank_of(row: ListRow) -> str:
    if row.status != ACTIVE:
        return str(STATUSES[row.status])
    return str(row.rank or DASH)


def _change_of(row: ListRow) -> str:
    if row.is_new:
        return _("New")
    if row.change is None:
        return DASH
    return f"{row.change:+}" if row.change else "0"


def _may_be_named_child(player: PublicPlayer) -> bool:
    if player.masked:
        return False
    return player.birth_year is None or timezone.localdate().year - player.birth_year <= ADULT_AGE


def _parse_top(typed: str) -> int:
    try:
        top = int(typed or USUAL_ROWS)
    except ValueError:
        top = 0
    if not 1 <= top <= MOST_ROWS:
        raise Refusal(text("“top” must be a whole number from 1 to %(most)s.", most=MOST_ROWS))
    return top
