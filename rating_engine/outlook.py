"""What comes next for a player, found by closing the coming lists as if they played no more."""

from datetime import date, timedelta
from typing import NamedTuple

from rating_engine.new_entries import new_entry
from rating_engine.rulebook import Rulebook
from rating_engine.values import Holding, PlayerEntry

HORIZON_YEARS = 5  # No regulation keeps an idle rating for longer, if it lets one lapse at all.


class Lapse(NamedTuple):
    status: str  # inactive or removed
    list_date: date
    play_by: date  # An event must end by this day, and be approved in time, to prevent it.


class FirstRatingProgress(NamedTuple):
    games: int
    needed: int


class Outlook(NamedTuple):
    list_date: date
    expected: PlayerEntry  # The entry on that list, as things stand.
    progress: FirstRatingProgress | None
    lapse: Lapse | None


def outlook(
    rulebook: Rulebook, listed: PlayerEntry | None, held: Holding, list_date: date
) -> Outlook:
    """Looks ahead from a player's latest entry, and from where pending results leave them."""
    expected = new_entry(rulebook, listed, held, list_date)
    progress = None
    if rulebook.pools_first_ratings and expected.rating is None:
        games = sum(result.games for result in expected.memory.pool)
        progress = FirstRatingProgress(games, needed=rulebook.first_games)
    return Outlook(list_date, expected, progress, _next_lapse(rulebook, expected, list_date))


def _next_lapse(rulebook: Rulebook, entry: PlayerEntry, list_date: date) -> Lapse | None:
    for _ in range(HORIZON_YEARS * len(rulebook.list_months)):
        if entry.rule in ("idle", "inactive"):
            return Lapse(entry.status, list_date, play_by=list_date - timedelta(1))
        if entry.rating is None:
            return None
        list_date = rulebook.list_after(list_date)
        entry = new_entry(rulebook, entry, entry, list_date)
    return None
