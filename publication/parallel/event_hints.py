"""Looks among the differences for the marks of an event that one side lacks or has twice."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from datetime import date
from math import hypot, sqrt
from typing import NamedTuple

from common.findings import Text, text
from publication.parallel.readings import WIDEST_GAP
from ratings.models import Approval

FEWEST_PLAYERS = 2
SMALLEST_GAP = 2  # Rounding alone can account for a smaller one.
MOST_SUSPECTS = 8  # Each takes one more pass through history.
SHARE_LEFT = 0.4  # A suspect must shrink its players' gaps to this share, or less.
LEAST_BALANCE = 0.6  # An event's losses are at least this share of its gains, and the reverse.

EventChanges = Mapping[int, Mapping[int, int]]  # Each ΔR in hundredths, by event and then player.
# Their rating less ours, for each player who differs. None if only one list rates the player.
Gaps = Mapping[int, int | None]


class EventHint(NamedTuple):
    kind: str  # not-in-theirs, twice-in-theirs or not-in-ours.
    event: int | None
    players: frozenset[int]  # Those whose differences point to it.
    message: Text


class SuspectEvent(NamedTuple):
    likeness: float  # How much of the gaps follows the event's changes, with either sign.
    event: int
    times: int  # How often their list seems to count it: 0 or 2.


def find_event_hints(
    changes: EventChanges,
    gaps: Gaps,
    gaps_if: Callable[[SuspectEvent], Gaps],
    later_games: Mapping[int, date],
) -> list[EventHint]:
    """Returns the likely causes, the strongest first.

    Later events wear a gap away, so each suspect is tested: `gaps_if` rates history with it counted
    that often. `later_games` has their last-played date, wherever it is after ours.
    """
    suspects = sorted(_suspects(changes, gaps), reverse=True)[:MOST_SUSPECTS]
    approvals = Approval.objects.defer("event_json").in_bulk([each.event for each in suspects])
    hints = []
    for suspect in suspects:
        players = _accounted_for(changes[suspect.event], gaps, gaps_if(suspect))
        if len(players) >= FEWEST_PLAYERS and suspect.event in approvals:
            hints.append(_hint_for(suspect, approvals[suspect.event], players))

    missing = _hint_from_dates(later_games)
    if not missing and not hints:  # An event's gaps spread to its players' later opponents.
        missing = _hint_from_gaps(changes, gaps)
    return [*hints, missing] if missing else hints


def _suspects(changes: EventChanges, gaps: Gaps) -> Iterator[SuspectEvent]:
    for event, by_player in changes.items():
        overlap = sum(change * (gaps.get(player) or 0) for player, change in by_player.items())
        likeness = overlap / hypot(*by_player.values()) if overlap else 0
        # A list that lacks an event may also lack its players: newcomers, or those kept active.
        absent = sum(gaps.get(player, 0) is None for player in by_player)
        absence = absent * WIDEST_GAP / sqrt(len(by_player)) if absent else 0
        if likeness > absence:
            yield SuspectEvent(likeness, event, times=2)
        elif likeness < absence:
            yield SuspectEvent(absence - likeness, event, times=0)


def _accounted_for(players: Collection[int], before: Gaps, after: Gaps) -> frozenset[int]:
    """Returns the players whose gaps shrink, provided that most of their total goes."""
    total_before = sum(_width(before, player) for player in players)
    total_after = sum(_width(after, player) for player in players)
    if total_after > SHARE_LEFT * total_before:
        return frozenset()
    return frozenset(each for each in players if _width(after, each) < _width(before, each))


def _width(gaps: Gaps, player: int) -> int:
    gap = gaps.get(player, 0)
    return WIDEST_GAP if gap is None else abs(gap)


def _hint_for(suspect: SuspectEvent, approval: Approval, players: frozenset[int]) -> EventHint:
    values = {"event": approval.name, "date": approval.start, "count": len(players)}
    if suspect.times:
        message = text(
            "Your list may count “%(event)s” (%(date)s) twice. That would close or narrow the gap "
            "for %(count)s of its players.",
            **values,
        )
        return EventHint("twice-in-theirs", suspect.event, players, message)
    message = text(
        "Your list may lack “%(event)s” (%(date)s), or it is loaded here twice. That would close "
        "or narrow the gap for %(count)s of its players.",
        **values,
    )
    return EventHint("not-in-theirs", suspect.event, players, message)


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


def _hint_from_gaps(changes: EventChanges, gaps: Gaps) -> EventHint | None:
    """Points to players who have gained and lost as in an event, if nothing here could be why.

    Where most of an event's players differ, the cause may be that event, an older one or a rule.
    """
    moved = {player: gap for player, gap in gaps.items() if gap and abs(gap) >= SMALLEST_GAP}
    gained = sum(gap for gap in moved.values() if gap > 0)
    lost = -sum(gap for gap in moved.values() if gap < 0)
    if not moved or min(gained, lost) < LEAST_BALANCE * max(gained, lost):
        return None
    for players in changes.values():
        differing = players.keys() & gaps.keys()
        if moved.keys() <= differing or 2 * len(differing) > len(players):
            return None
    message = text(
        "An event may be missing here. On your list %(count)s players are higher or lower, as if "
        "they had played each other, and no event here has them all.",
        count=len(moved),
    )
    return EventHint("not-in-ours", None, frozenset(moved), message)
