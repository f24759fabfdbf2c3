"""Works out a player's entry on a new list."""

from datetime import date

from rating_engine.rulebook import Rulebook
from rating_engine.tables import rounded
from rating_engine.values import (
    ACTIVE,
    INACTIVE,
    NO_MEMORY,
    REMOVED,
    UNRATED,
    Account,
    Holding,
    Memory,
    PlayerEntry,
    Pooled,
    Verdict,
    Working,
)


def new_entry(
    rulebook: Rulebook, before: PlayerEntry | None, held: Holding, list_date: date
) -> PlayerEntry:
    """Works out Rn = round(Ro + ΣΔR), and applies the list's own tests to it (G5).

    `before` is the player's entry on the list before, and `held` is where the period leaves them.
    """
    account = held if isinstance(held, Account) else None
    change = account.change if account else 0
    if held.rating is not None:
        pooled = None
        origin = account.origin if account else "list"
        start = held.rating
        games = held.games
        memory = held.memory
    else:  # D9
        pooled = rulebook.pool(held.memory)
        if not (pooled and pooled.rating):
            return _unrated_entry(held, pooled)
        if not rulebook.can_list(pooled.rating, held.female, list_date):
            return _unrated_entry(held, pooled)
        origin = "pooled"
        start = pooled.rating
        games = pooled.games
        memory = NO_MEMORY

    figure = start + rounded(change, 100)
    verdict = rulebook.judge(figure, held.female, held.last_played, list_date)
    rule = rule_to_show(verdict, before, has_played=account is not None)
    working = None
    if account or rule or pooled:
        working = Working(
            origin=origin,
            start=start,
            change=change,
            games=account.counted if account else 0,
            rounded=figure,
            pooled=pooled,
        )
    return PlayerEntry(
        status=verdict.status,
        rating=verdict.rating,
        games=games,
        last_played=held.last_played,
        female=held.female,
        previous=before.rating if before else None,
        rule=rule,
        memory=memory_after(memory, verdict, figure),
        working=working,
    )


def _unrated_entry(held: Holding, pooled: Pooled | None) -> PlayerEntry:
    """Returns the entry that keeps an unrated player's results for a later list."""
    working = None
    if isinstance(held, Account):
        working = Working(
            origin="", start=None, change=0, games=held.counted, rounded=None, pooled=pooled
        )
    return PlayerEntry(
        status=UNRATED,
        rating=None,
        games=held.games,
        last_played=held.last_played,
        female=held.female,
        memory=held.memory.replace(pool=pooled.results) if pooled else held.memory,
        working=working,
    )


def rule_to_show(verdict: Verdict, before: PlayerEntry | None, has_played: bool) -> str:
    """Returns the rule that decided the entry, or that marks its change of status."""
    was_inactive = before is not None and before.status == INACTIVE
    if verdict.status == INACTIVE and not was_inactive:
        return "inactive"
    if verdict.status == ACTIVE and was_inactive and has_played:
        return verdict.rule or "reactivated"
    return verdict.rule


def memory_after(memory: Memory, verdict: Verdict, figure: int) -> Memory:
    """Drops a rated player's stored results (D9), and notes the figure of one removed (G8)."""
    tested = figure if verdict.status == REMOVED else None
    if memory.pool or memory.tested != tested:
        return memory.replace(tested=tested, pool=())
    return memory
