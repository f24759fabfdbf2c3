"""A period runs from one list to the next: its events are rated in turn, and then it is closed."""

from collections.abc import Iterable, Mapping
from datetime import date

from rating_engine.adjustments import adjusted_entry
from rating_engine.dates import years_before
from rating_engine.new_entries import new_entry
from rating_engine.rulebook import Rulebook
from rating_engine.timeline import Timeline
from rating_engine.values import (
    NO_MEMORY,
    Account,
    Adjustment,
    Entries,
    Event,
    Holding,
    PlayerEntry,
    RatedEvent,
    Result,
    Verdict,
)


class Period:
    """Keeps each player's running totals between two lists.

    `previous` is the list before. It may hold only some players, as long as it has everyone in the
    events that are rated. An event has the rules of its first day, and a list those of its own
    date (V2). `adjustments` are those of the list that closes the period, by player (V5).
    """

    def __init__(
        self,
        timeline: Timeline,
        previous: Entries,
        adjustments: Mapping[int, Adjustment] | None = None,
    ) -> None:
        self.timeline = timeline
        self.previous = previous
        self.adjustments = adjustments or {}
        self.holdings: dict[int, Holding] = dict(previous)

    def rate(self, event: Event, in_force: Entries) -> RatedEvent:
        """Rates an event and counts its results. Events must come in the order of G7."""
        rated = self.timeline.on(event.start).rate(event, in_force, self.holdings)
        self.count(rated.results, event.key, event.start, event.end)
        return rated

    def count(self, results: Iterable[Result], event: int, start: date, end: date) -> None:
        """Adds an event's results to its players' accounts."""
        rulebook = self.timeline.on(start)
        for result in results:
            if result.player is None or not result.kept:
                continue
            account = self.holdings.get(result.player)
            if type(account) is not Account:
                account = _open_account(account, end)
                self.holdings[result.player] = account
            if result.start is not None:
                account.origin = result.start.origin
                account.rating = result.start.rating
                account.games = result.start.games
            games = len(result.counted)
            account.counted += games
            if result.rating_change is not None:
                account.change += result.rating_change.change
                account.games += games
            if end > account.last_played:
                account.last_played = end
            account.female = result.female
            account.memory = rulebook.remember(account.memory, result, event, end)

    def close(self, list_date: date) -> dict[int, PlayerEntry]:
        """Returns the new list. An entry that is only carried forward stays the same object.

        A list with new rules works out every entry afresh (V2).
        """
        rulebook = self.timeline.on(list_date)
        has_new_rules = self.timeline.has_new_rules(list_date)
        idle_before = years_before(list_date, rulebook.safe_idle_years)
        entries = {}
        for player, held in self.holdings.items():
            if (
                type(held) is PlayerEntry
                and not has_new_rules
                and _stays_the_same(rulebook, held, list_date, idle_before)
            ):
                entries[player] = held
            else:
                before = self.previous.get(player)
                entries[player] = new_entry(rulebook, before, held, list_date)
        for player, adjustment in self.adjustments.items():
            before = self.previous.get(player)
            entry = adjusted_entry(rulebook, before, entries.get(player), adjustment, list_date)
            if entry:
                entries[player] = entry
        return entries


def _stays_the_same(
    rulebook: Rulebook, entry: PlayerEntry, list_date: date, idle_before: date
) -> bool:
    """Tells whether a list with unchanged rules repeats the entry of one who has not played."""
    if entry.rule or entry.working or entry.rating != entry.previous:
        return False
    # It has passed a list's tests as it stands, so only idleness can fail it now.
    if entry.rating is None or entry.last_played >= idle_before:
        return True
    verdict = rulebook.judge(entry.rating, entry.female, entry.last_played, list_date)
    return verdict == Verdict(entry.status, entry.rating)


def _open_account(entry: Holding | None, end: date) -> Account:
    if entry is None:
        return Account(
            rating=None, origin="", games=0, last_played=end, female=False, memory=NO_MEMORY
        )
    return Account(
        rating=entry.rating,
        origin="" if entry.rating is None else "list",
        games=entry.games,
        last_played=entry.last_played,
        female=entry.female,
        memory=entry.memory,
    )


def affects_later_events(old: Result, new: Result) -> bool:
    """Tells whether replacing `old` with `new` can alter a later event of the same period.

    A different ΔR cannot, since ratings are frozen until the next list (G5).
    """
    return (
        old.player != new.player
        or old.kept != new.kept
        or old.start != new.start
        or len(old.counted) != len(new.counted)
        or old.first_rating != new.first_rating
        or _reasons_for_k(old) != _reasons_for_k(new)
    )


def _reasons_for_k(result: Result) -> list[str]:
    factors = result.rating_change.factors if result.rating_change else []
    return [factor.reason for factor in factors]
