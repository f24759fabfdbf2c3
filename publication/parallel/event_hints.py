"""Looks among the differences for the marks of an event that one side lacks or has twice."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date
from typing import NamedTuple

from common.findings import Text, text
from ratings.models import Approval

FEWEST_PLAYERS = 2
SMALLEST_CHANGE = 150  # In hundredths. Rounding alone can account for a smaller one.
SHARE_THAT_MUST_FIT = 0.7
SHARE_WORN_AWAY = 0.3  # Later events make up for part of a gap.
MOST_HINTS = 10

EventChanges = Mapping[int, Mapping[int, int]]  # Each ΔR in hundredths, by event and then player.


class EventHint(NamedTuple):
    kind: str  # not-in-theirs, twice-in-theirs or not-in-ours.
    event: int | None
    players: frozenset[int]  # Those whose differences point to it.
    message: Text


class _EventFit(NamedTuple):
    event: int
    sign: int  # 1 if their figures have the event's changes once more than ours, -1 if once less.
    players: frozenset[int]
    out_of: int


def find_event_hints(
    changes: EventChanges, gaps: Mapping[int, int], later_games: Mapping[int, date]
) -> list[EventHint]:
    """Returns the likely causes, the strongest first.

    `gaps` has their rating less ours, for everyone whom both lists rate. `later_games` has their
    last-played date, wherever it is after ours.
    """
    fits = sorted(_fitting_events(changes, gaps), key=lambda fit: -len(fit.players))[:MOST_HINTS]
    approvals = Approval.objects.defer("event_json").in_bulk([fit.event for fit in fits])
    hints = [_hint_for(fit, approvals[fit.event]) for fit in fits]

    explained = {player for fit in fits for player in fit.players}
    unexplained = {player: gap for player, gap in gaps.items() if gap and player not in explained}
    missing = _hint_from_dates(later_games)
    if not missing and not hints:  # An event's gaps spread to its players' later opponents.
        missing = _hint_from_gaps(changes, unexplained)
    return [*hints, missing] if missing else hints


def _fitting_events(changes: EventChanges, gaps: Mapping[int, int]) -> Iterator[_EventFit]:
    """Yields each event most of whose players differ by plus, or by minus, their change in it."""
    for event, by_player in changes.items():
        telling = {
            player: change
            for player, change in by_player.items()
            if abs(change) >= SMALLEST_CHANGE and player in gaps
        }
        for sign in (1, -1):
            players = frozenset(
                player for player, change in telling.items() if _fits(gaps[player], sign * change)
            )
            if len(players) >= max(FEWEST_PLAYERS, SHARE_THAT_MUST_FIT * len(telling)):
                yield _EventFit(event, sign, players, out_of=len(telling))


def _fits(gap: int, change: int) -> bool:
    return abs(gap * 100 - change) <= max(100, SHARE_WORN_AWAY * abs(change))


def _hint_for(fit: _EventFit, approval: Approval) -> EventHint:
    values = {
        "event": approval.name,
        "date": approval.start,
        "count": len(fit.players),
        "total": fit.out_of,
    }
    if fit.sign > 0:
        message = text(
            "Your list may count “%(event)s” (%(date)s) twice. Of %(total)s players whom it "
            "moved, %(count)s differ by about their change in it.",
            **values,
        )
        return EventHint("twice-in-theirs", fit.event, fit.players, message)
    message = text(
        "Your list may lack “%(event)s” (%(date)s), or it is loaded here twice. Of %(total)s "
        "players whom it moved, %(count)s differ by about their change in it.",
        **values,
    )
    return EventHint("not-in-theirs", fit.event, fit.players, message)


def _hint_from_dates(later_games: Mapping[int, date]) -> EventHint | None:
    """Points to a day on which their list says that several played, after their last game here."""
    for day, count in Counter(later_games.values()).most_common(1):
        if count >= FEWEST_PLAYERS:
            message = text(
                "An event may be missing here. Your list says that %(count)s players who differ "
                "last played on %(date)s, which is after their last game here.",
                count=count,
                date=day,
            )
            players = frozenset(player for player in later_games if later_games[player] == day)
            return EventHint("not-in-ours", None, players, message)
    return None


def _hint_from_gaps(changes: EventChanges, gaps: Mapping[int, int]) -> EventHint | None:
    """Points to players who have gained and lost as in an event, though they share none of ours."""
    moved = {player for player, gap in gaps.items() if abs(gap) * 100 >= SMALLEST_CHANGE}
    has_both_signs = len({gaps[player] > 0 for player in moved}) == 2
    if not has_both_signs or any(moved <= by_player.keys() for by_player in changes.values()):
        return None
    message = text(
        "An event may be missing here. On your list %(count)s players are higher or lower, as if "
        "they had played each other, and no event here has them all.",
        count=len(moved),
    )
    return EventHint("not-in-ours", None, frozenset(moved), message)
