"""A period runs from one list to the next: its events are taken in turn, and then it is closed."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from rating_engine.dates import years_before
from rating_engine.rulebook import Rulebook
from rating_engine.tables import rounded
from rating_engine.values import (
    ACTIVE,
    INACTIVE,
    NO_MEMORY,
    REMOVED,
    UNRATED,
    Account,
    Entries,
    Event,
    Memory,
    PlayerEntry,
    RatedEvent,
    Result,
    Working,
    build,
)


class Period:
    """`previous` may hold only some players, as long as it has all who matter to the events that are rated."""

    def __init__(self, rulebook: Rulebook, previous: Entries) -> None:
        self.rulebook = rulebook
        self.previous = previous
        self.holdings: dict[int, PlayerEntry | Account] = dict(previous)

    def rate(self, event: Event, in_force: Entries) -> RatedEvent:
        """Events must come in the order of G7."""
        rated = self.rulebook.rate(event, in_force, self.holdings)
        self.count(rated.results, event.key, event.end)
        return rated

    def count(self, results: Iterable[Result], event: int, end: date) -> None:
        """Adds an event's results to its players' accounts."""
        holdings, remember = self.holdings, self.rulebook.remember
        for result in results:
            player = result.player
            if player is None or not result.kept:
                continue
            held = holdings.get(player)
            if held is None:
                rating, games, last_played, memory, origin, change, counted = (
                    None,
                    0,
                    end,
                    NO_MEMORY,
                    "",
                    0,
                    0,
                )
            elif type(held) is Account:
                rating, games, last_played, _, memory, origin, change, counted = held
            else:
                rating, games, last_played, memory = (
                    held.rating,
                    held.games,
                    held.last_played,
                    held.memory,
                )
                origin, change, counted = "" if rating is None else "list", 0, 0
            if result.start:
                origin, rating, games = result.start
            played = len(result.counted)
            if (step := result.change) is not None:
                change += step
                games += played
            if end > last_played:
                last_played = end
            memory = remember(memory, result, event, end)
            holdings[player] = build(
                Account,
                (
                    rating,
                    games,
                    last_played,
                    result.female,
                    memory,
                    origin,
                    change,
                    counted + played,
                ),
            )

    def close(self, list_date: date) -> dict[int, PlayerEntry]:
        """The new list. An entry that is merely carried forward is the same object as before."""
        rulebook, previous = self.rulebook, self.previous
        idle_before = years_before(list_date, rulebook.idle_years)
        standings: dict[int, Any] = dict(self.holdings)
        for player, held in self.holdings.items():
            if (
                type(held) is PlayerEntry
                and not (held.rule or held.working)
                and (rating := held.rating) == held.previous
            ):
                # It has passed a list's tests as it stands, so only idleness can fail it now.
                if rating is None or held.last_played >= idle_before:
                    continue
                if rulebook.judge(rating, held.female, held.last_played, list_date) == (
                    rating,
                    held.status,
                    "",
                ):
                    continue
            standings[player] = new_standing(rulebook, previous.get(player), held, list_date)
        return standings


def bearing(result: Result) -> tuple:
    """The part of a result that can alter a later event of its period: ΔR cannot, as ratings are frozen (G5)."""
    factors = [factor[0] for factor in result.factors]
    return (
        result.player,
        result.kept,
        result.start,
        len(result.counted),
        factors,
        result.first_rating,
    )


def new_standing(
    rulebook: Rulebook, before: PlayerEntry | None, held: PlayerEntry | Account, list_date: date
) -> PlayerEntry:
    """G5: Rn = round(Ro + ΣΔR), and then the list's own tests."""
    start, games, last_played, female, memory = (
        held.rating,
        held.games,
        held.last_played,
        held.female,
        held.memory,
    )
    played = isinstance(held, Account)
    origin, change, counted = held[5:] if isinstance(held, Account) else ("list", 0, 0)
    previous, pooled = before.rating if before else None, None
    if start is None:
        pooled, earned = rulebook.pool(memory, female)
        if not (pooled and earned and pooled.rating):
            memory = memory._replace(pool=pooled.results) if pooled else memory
            working = Working("", None, 0, counted, None, pooled) if played else None
            return PlayerEntry(UNRATED, None, games, last_played, female, None, "", memory, working)
        origin, start, games, memory = "pooled", pooled.rating, pooled.games, NO_MEMORY

    figure = start + rounded(change, 100)
    rating, status, rule = rulebook.judge(figure, female, last_played, list_date)
    if (
        status == REMOVED or memory.pool or memory.tested is not None
    ):  # D9: whoever holds a rating loses his results.
        memory = Memory(memory.had_low_k, figure if status == REMOVED else None, (), memory.first)
    was_inactive = before is not None and before.status == INACTIVE
    if status == INACTIVE and not was_inactive:
        rule = "inactive"
    elif status == ACTIVE and was_inactive and played and not rule:
        rule = "reactivated"
    working = (
        build(Working, (origin, start, change, counted, figure, pooled))
        if played or rule or pooled
        else None
    )
    return build(
        PlayerEntry, (status, rating, games, last_played, female, previous, rule, memory, working)
    )
