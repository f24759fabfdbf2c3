"""The next list, before it is issued. Nothing here is stored."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from common.db.bulk import collector_paused
from rating_engine.period import Period
from rating_engine.values import ACTIVE, INACTIVE, REMOVED, PlayerEntry
from ratings.replay.periods import StoredPeriod, events_for, players_of
from ratings.storage.lists import read_standings
from ratings.systems import Calendar
from tournaments.entrants.identities import identify
from tournaments.models import Tournament

BIG_MOVE = 50
Entries = dict[int, PlayerEntry]  # By player.


class NextList(NamedTuple):
    date: date
    events: int
    listed: int
    newcomers: Entries
    removed: Entries
    inactive: Entries  # Newly so.
    movers: Entries  # The biggest move first.
    rescues: list[
        tuple[Tournament, list[int]]
    ]  # Unapproved reports, and whom each would save from lapsing.


@collector_paused()
def draft_list(system: str) -> NextList | None:
    calendar = Calendar(system)
    if (day := calendar.next_date) is None:
        return None
    calculation = StoredPeriod(calendar, day).calculate_all()
    standings = calculation.period.close(day)
    changed = {player: entry for player, entry in standings.items() if entry.working}
    moves = {
        player: abs(entry.rating - entry.previous)
        for player, entry in changed.items()
        if entry.rating and entry.previous
    }
    big = sorted(
        (player for player, move in moves.items() if move >= BIG_MOVE),
        key=lambda player: -moves[player],
    )
    return NextList(
        date=day,
        events=len(calculation.results),
        listed=sum(entry.rating is not None for entry in standings.values()),
        newcomers={
            player: entry
            for player, entry in changed.items()
            if entry.rating and entry.previous is None
        },
        removed={player: entry for player, entry in changed.items() if entry.status == REMOVED},
        inactive={player: entry for player, entry in changed.items() if entry.rule == INACTIVE},
        movers={player: changed[player] for player in big},
        rescues=list(
            _rescues(
                calendar, day, {p: e for p, e in changed.items() if e.rule in ("idle", INACTIVE)}
            )
        ),
    )


def _rescues(
    calendar: Calendar, day: date, lapsing: Entries
) -> Iterator[tuple[Tournament, list[int]]]:
    waiting = [Tournament.State.SUBMITTED, Tournament.State.RETURNED]
    unapproved = Tournament.objects.filter(system=calendar.system, state__in=waiting, end__lt=day)
    for tournament in unapproved.select_related("current").order_by("end") if lapsing else ():
        assert tournament.current and tournament.end
        played = tournament.current.report.who_played()
        saved = []
        for no, identity in identify(tournament.current).items():
            if (
                no in played
                and identity.player
                and (entry := lapsing.get(identity.player.pk))
                and entry.working
            ):
                last_played = max(entry.last_played, tournament.end)
                _, status, _ = calendar.rulebook.judge(
                    entry.working.rounded or 0, entry.female, last_played, day
                )
                if status != entry.status:
                    saved.append(identity.player.pk)
        if saved:
            yield tournament, saved


class Forecast(NamedTuple):
    date: date
    events: int
    active: int
    inactive: int
    removed: Entries


@collector_paused()
def forecast(system: str) -> list[Forecast]:
    """What each list that is due would hold, for an officer about to set the system live."""
    calendar, found = Calendar(system), []
    due = calendar.due()
    events = {day: events_for(system, day) for day in due}
    # Of a list that is yet to be issued, only the entries that some event needs are kept.
    needed: dict[date | None, set[int]] = defaultdict(set)
    in_force = {
        event.key: _latest_by(due, event.start) for each in events.values() for event in each
    }
    for event in chain.from_iterable(events.values()):
        needed[in_force[event.key]] |= players_of(event)
    unissued: dict[date, Entries] = {}
    standings = read_standings(calendar.latest)
    for day in due:
        period = Period(calendar.rulebook, standings)
        for event in events[day]:
            dated = in_force[event.key]
            listed = (
                unissued[dated]
                if dated
                else read_standings(calendar.in_force(event.start), players_of(event))
            )
            period.rate(event, listed)
        standings = period.close(day)
        unissued[day] = {player: standings[player] for player in needed[day] & standings.keys()}
        statuses = Counter(map(attrgetter("status"), standings.values()))
        removed = {player: entry for player, entry in standings.items() if entry.status == REMOVED}
        found.append(Forecast(day, len(events[day]), statuses[ACTIVE], statuses[INACTIVE], removed))
    return found


def _latest_by(dates: list[date], day: date) -> date | None:
    return max((each for each in dates if each <= day), default=None)
