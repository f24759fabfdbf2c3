"""What comes next for a player, found by closing the coming lists as if they played no more."""

from datetime import date, timedelta
from typing import NamedTuple

from rating_engine.adjustments import adjusted_entry
from rating_engine.new_entries import new_entry
from rating_engine.rulebook import Rulebook
from rating_engine.timeline import Timeline
from rating_engine.values import Adjustment, Holding, PlayerEntry

HORIZON_YEARS = 5  # How far to look beyond the longest `idle_years`.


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
    rulebook: Rulebook  # That list's.


def outlook(
    timeline: Timeline,
    listed: PlayerEntry | None,
    held: Holding,
    list_date: date,
    adjustment: Adjustment | None = None,
) -> Outlook:
    """Looks ahead from a player's latest entry, and from where pending results leave them."""
    rulebook = timeline.on(list_date)
    expected = new_entry(rulebook, listed, held, list_date)
    if adjustment:
        expected = adjusted_entry(rulebook, listed, expected, adjustment, list_date) or expected
    progress = None
    if rulebook.pools_first_ratings and expected.rating is None:
        games = sum(result.games for result in expected.memory.pool)
        progress = FirstRatingProgress(games, needed=rulebook.first_games)
    lapse = _next_lapse(timeline, expected, list_date)
    return Outlook(list_date, expected, progress, lapse, rulebook)


def _next_lapse(timeline: Timeline, entry: PlayerEntry, list_date: date) -> Lapse | None:
    idle_years = max(span.rulebook.idle_years for span in timeline.spans())
    last_year = list_date.year + idle_years + HORIZON_YEARS
    while list_date.year <= last_year:
        if entry.rule in ("idle", "inactive"):
            return Lapse(entry.status, list_date, play_by=list_date - timedelta(1))
        if entry.rating is None:
            return None
        list_date = timeline.list_after(list_date)
        entry = new_entry(timeline.on(list_date), entry, entry, list_date)
    return None
