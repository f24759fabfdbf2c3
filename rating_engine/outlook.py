"""What comes next for a player, found by closing the lists to come as if he played no more."""

from datetime import date, timedelta
from typing import NamedTuple

from rating_engine.period import new_standing
from rating_engine.rulebook import Rulebook
from rating_engine.values import Account, PlayerEntry

HORIZON_YEARS = 5  # No regulation keeps an idle rating for longer, if it lets one lapse at all.


class Lapse(NamedTuple):
    status: str  # inactive or removed
    list_date: date
    play_by: date  # An event must end by this day, and be approved in time, to prevent it.


class Outlook(NamedTuple):
    list_date: date
    expected: PlayerEntry  # His entry on that list, as things stand.
    progress: tuple[int, int] | None  # Games towards a first rating, and how many it takes.
    lapse: Lapse | None


def outlook(
    rulebook: Rulebook, listed: PlayerEntry | None, held: PlayerEntry | Account, list_date: date
) -> Outlook:
    """`listed` is his entry on the latest list, and `held` is where his pending results leave him."""
    expected = new_standing(rulebook, listed, held, list_date)
    progress = None
    if rulebook.first_rating_games and expected.rating is None:
        progress = sum(each.games for each in expected.memory.pool), rulebook.first_rating_games
    return Outlook(list_date, expected, progress, _next_lapse(rulebook, expected, list_date))


def _next_lapse(rulebook: Rulebook, standing: PlayerEntry, day: date) -> Lapse | None:
    for _ in range(HORIZON_YEARS * len(rulebook.list_months)):
        if standing.rule in ("idle", "inactive"):
            return Lapse(standing.status, day, day - timedelta(1))
        if standing.rating is None:
            return None
        day = rulebook.list_after(day)
        standing = new_standing(rulebook, standing, standing, day)
    return None
