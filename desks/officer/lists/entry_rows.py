"""The table of entries from lists that have not been issued yet."""

from datetime import date
from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest

from players.models import Player
from publication.next_list import Entries
from rating_engine.traits import SystemTraits
from rating_engine.values import PlayerEntry
from ratings.explanations.steps import sentence_for
from tournaments.amendments import timeline_of

PAGE_SIZE = 100


class UnissuedEntry(NamedTuple):
    list_date: date
    player_id: int
    entry: PlayerEntry


class UnissuedEntryRow(NamedTuple):
    date: date
    player: Player
    entry: PlayerEntry
    reason: str

    @property
    def movement(self) -> int | None:
        if self.entry.rating and self.entry.previous:
            return self.entry.rating - self.entry.previous
        return None


def paginate_entries(
    request: HttpRequest, rulebook: SystemTraits, entries_by_date: dict[date, Entries]
) -> dict[str, object]:
    """Returns the context for `_entry_rows.html`: the page that was asked for, and its rows."""
    unissued = []
    for list_date, by_player in entries_by_date.items():
        for player_id, entry in by_player.items():
            unissued.append(UnissuedEntry(list_date, player_id, entry))
    page = Paginator(unissued, PAGE_SIZE).get_page(request.GET.get("page"))
    players = Player.objects.select_related("home").in_bulk([item.player_id for item in page])
    timeline = timeline_of(rulebook.system)
    rows = [
        UnissuedEntryRow(
            date=item.list_date,
            player=players[item.player_id],
            entry=item.entry,
            reason=sentence_for(timeline.on(item.list_date), item.entry.rule),
        )
        for item in page
    ]
    return {"page": page, "rows": rows}
