"""Lists that are not issued yet: the next one, and all that are due. Nothing here is stored."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from publication.due_lists import calculate_due_lists
from rating_engine.rulebook import Rulebook
from rating_engine.values import ACTIVE, INACTIVE, REMOVED, Entries, PlayerEntry
from ratings.replay.periods import StoredPeriod
from ratings.systems import Calendar
from tournaments.entrants.identities import identities_of
from tournaments.models import Section, Submission

BIG_MOVE = 50
LAPSING_RULES = ("idle", "inactive")  # Removed, or made inactive, for want of games.


class Rescue(NamedTuple):
    """An unapproved section, and the players whom its approval would save from lapsing."""

    section: Section
    players: list[int]


class NextList(NamedTuple):
    date: date
    events: int
    listed: int
    newcomers: Entries
    removed: Entries
    inactive: Entries  # Only those whom this list makes inactive.
    movers: Entries  # The biggest move first.
    rescues: list[Rescue]


class ListForecast(NamedTuple):
    date: date
    events: int
    active: int
    inactive: int
    removed: Entries


def calculate_next_list(system: str) -> NextList | None:
    """Returns the next list as it would be if it were issued now, or None if none is coming."""
    calendar = Calendar(system)
    list_date = calendar.next_date
    if list_date is None:
        return None
    calculation = StoredPeriod(calendar, list_date).calculate_all()
    entries = calculation.period.close(list_date)
    changed = {player: entry for player, entry in entries.items() if entry.working}
    lapsing = {player: entry for player, entry in changed.items() if entry.rule in LAPSING_RULES}
    return NextList(
        date=list_date,
        events=len(calculation.results),
        listed=sum(entry.rating is not None for entry in entries.values()),
        newcomers={player: entry for player, entry in changed.items() if _is_newcomer(entry)},
        removed=_removed_entries(changed),
        inactive={player: entry for player, entry in changed.items() if entry.rule == "inactive"},
        movers=_big_movers(changed),
        rescues=_find_rescues(calendar, list_date, lapsing),
    )


def _is_newcomer(entry: PlayerEntry) -> bool:
    return bool(entry.rating) and entry.previous is None


def _removed_entries(entries: Entries) -> Entries:
    return {player: entry for player, entry in entries.items() if entry.status == REMOVED}


def _big_movers(entries: Entries) -> Entries:
    moves = {}
    for player, entry in entries.items():
        if entry.rating and entry.previous:
            moves[player] = abs(entry.rating - entry.previous)
    movers = [player for player, move in moves.items() if move >= BIG_MOVE]
    movers.sort(key=lambda player: moves[player], reverse=True)
    return {player: entries[player] for player in movers}


def _find_rescues(calendar: Calendar, list_date: date, lapsing: Entries) -> list[Rescue]:
    if not lapsing:
        return []
    unapproved = Section.objects.filter(
        system=calendar.system,
        state__in=[Section.State.SUBMITTED, Section.State.RETURNED],
        end__lt=list_date,
    )
    rulebook = calendar.timeline.on(list_date)
    rescues = []
    for section in unapproved.select_related("current").order_by("end"):
        assert section.current and section.end
        saved = []
        for player in _players_who_played(section.current):
            entry = lapsing.get(player)
            if entry and _is_saved(rulebook, entry, section.end, list_date):
                saved.append(player)
        if saved:
            rescues.append(Rescue(section, saved))
    return rescues


def _players_who_played(submission: Submission) -> list[int]:
    played = submission.report.who_played()
    identities = identities_of(submission)
    return [
        identity.player.pk
        for no, identity in identities.items()
        if no in played and identity.player
    ]


def _is_saved(rulebook: Rulebook, entry: PlayerEntry, played_on: date, list_date: date) -> bool:
    """Returns whether a game on that day would give a lapsing player another status."""
    assert entry.working
    last_played = max(entry.last_played, played_on)
    adjustment = entry.working.adjustment
    rating = (adjustment.rating if adjustment else entry.working.rounded) or 0
    return rulebook.judge(rating, entry.female, last_played, list_date).status != entry.status


def forecast_due_lists(system: str) -> list[ListForecast]:
    """Returns what each list that is due would hold, for an officer about to set a system live."""
    calendar = Calendar(system)
    forecasts = []
    for due in calculate_due_lists(calendar, calendar.due()):
        statuses = Counter(entry.status for entry in due.entries.values())
        forecasts.append(
            ListForecast(
                date=due.date,
                events=len(due.results),
                active=statuses[ACTIVE],
                inactive=statuses[INACTIVE],
                removed=_removed_entries(due.entries),
            )
        )
    return forecasts
