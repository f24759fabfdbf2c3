"""After a change to history's inputs, brings the issued lists and the pending changes back into line with them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import date
from typing import NamedTuple

from rating_engine.values import PlayerEntry, Result
from ratings.models import Approval, Revision, decode_result
from ratings.replay.periods import BEGINNING, PeriodResults, StoredPeriod, players_of
from ratings.storage.lists import differences, read_standings, revise_list
from ratings.storage.tally import Changes, printed
from ratings.systems import Calendar

Progress = Callable[[int, int], None]  # Steps done, and steps in all.
PendingChanges = dict[
    tuple[int, int], tuple[Result | None, Result | None]
]  # By event and player: before and after.


class Edit(NamedTuple):
    """An approval as it was, or as it now is. A change gives one of each; a withdrawal only the first."""

    event: int
    list_date: date
    players: set[int]
    withdrawn: Sequence[Result] = ()  # The results that went with it.

    @classmethod
    def of(cls, approval: Approval) -> "Edit":
        return cls(approval.pk, approval.list_date, players_of(approval.event))


class Replayed(NamedTuple):
    revisions: list[tuple[Revision, Changes]]
    pending: PendingChanges
    unfinished: set[
        int
    ]  # Those whose results towards a first rating changed, which no list prints.


def replay(
    system: str,
    edits: Collection[Edit],
    opening: Changes | None = None,
    progress: Progress | None = None,
) -> Replayed:
    """The caller holds the system's lock, and has stored the edited approvals."""
    calendar = Calendar(system)
    revisions: list[tuple[Revision, Changes]] = []
    moved: set[int] = set()
    unfinished: set[int] = set()
    for step, rating_list in enumerate(calendar.lists):
        if progress:
            progress(step, len(calendar.lists))
        own = [edit for edit in edits if edit.list_date == rating_list.date]
        if rating_list.is_opening:
            changes = opening or {}
        elif own or moved:
            calculation = _recalculate(StoredPeriod(calendar, rating_list.date), own, moved)
            stored = read_standings(rating_list, calculation.players)
            changes = differences(stored, calculation.period.close(rating_list.date))
        else:
            continue
        if revision := revise_list(rating_list, changes):
            revisions.append((revision, printed(changes)))
        moved.update(
            player
            for player, (before, after) in changes.items()
            if _carried(before) != _carried(after)
        )
        unfinished.update(
            player for player, (before, after) in changes.items() if _pool(before) != _pool(after)
        )
    own = [edit for edit in edits if not calendar.is_issued(edit.list_date)]
    was_listed = {edit.event for edit in edits if calendar.is_issued(edit.list_date)}
    pending = _pending_changes(_recalculate(StoredPeriod(calendar), own, moved), own, was_listed)
    return Replayed(revisions, pending, unfinished)


def _pending_changes(
    calculation: PeriodResults, edits: Iterable[Edit], was_listed: set[int]
) -> PendingChanges:
    """An event that `was_listed` has stored results, but they were not pending."""
    old = {edit.event: edit.withdrawn for edit in edits if edit.withdrawn}
    for event in calculation.stored.keys() - was_listed:
        old[event] = [
            decode_result(figures) for _player, figures in calculation.stored[event].values()
        ]
    before, after = (
        {
            (event, each.player): each
            for event, results in side.items()
            for each in results
            if each.kept and each.player
        }
        for side in (old, calculation.results)
    )
    pairs = ((key, before.get(key), after.get(key)) for key in before.keys() | after.keys())
    return {key: (one, other) for key, one, other in pairs if _figure(one) != _figure(other)}


def _figure(result: Result | None) -> tuple[int | None, int | None]:
    return (result.change, result.first_rating) if result else (None, None)


def _recalculate(period: StoredPeriod, edits: Iterable[Edit], moved: set[int]) -> PeriodResults:
    affected = moved.union(*(edit.players for edit in edits))
    calculation = period.calculate_from(
        {edit.event for edit in edits}, dict.fromkeys(affected, BEGINNING)
    )
    calculation.store()
    return calculation


def _carried(standing: PlayerEntry | None) -> PlayerEntry | None:
    """An entry without its explanation, which no later list or event reads."""
    return standing and standing._replace(previous=None, rule="", working=None)


def _pool(standing: PlayerEntry | None) -> tuple:
    return tuple(standing.memory.pool) if standing else ()
