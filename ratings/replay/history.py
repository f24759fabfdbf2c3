"""Brings the issued lists and the pending changes back into line with history's edited inputs."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from rating_engine.values import Entries, Performance, PlayerEntry, Result
from ratings.models import Approval, Revision
from ratings.replay.periods import BEFORE_ALL_EVENTS, PeriodResults, StoredPeriod, players_of
from ratings.storage.lists import changes_between, read_entries, revise_list
from ratings.storage.tally import EntryChanges, visible_changes
from ratings.systems import Calendar

Progress = Callable[[int, int], None]  # Takes the steps done, and the steps in all.


class EditedEvent(NamedTuple):
    """An approved event as it was before an edit, or as it is after.

    A changed event is noted both ways. A withdrawn one has no "after".
    """

    event: int
    list_date: date
    players: set[int]
    withdrawn_results: Sequence[Result]

    @classmethod
    def of(cls, approval: Approval, withdrawn_results: Sequence[Result] = ()) -> "EditedEvent":
        return cls(
            event=approval.pk,
            list_date=approval.list_date,
            players=players_of(approval.event),
            withdrawn_results=withdrawn_results,
        )


class RevisedList(NamedTuple):
    revision: Revision
    changes: EntryChanges  # Only those that the list prints.


class ChangedResult(NamedTuple):
    """A player's result in a pending event, before and after the replay."""

    event: int
    player: int
    before: Result | None
    after: Result | None


class ReplayChanges(NamedTuple):
    """All that a replay changed in one system."""

    lists: list[RevisedList]
    pending: list[ChangedResult]
    unfinished: set[int]  # Players whose results towards a first rating changed: no list has those.


def replay(
    system: str,
    edits: Collection[EditedEvent],
    opening: EntryChanges | None = None,
    progress: Progress | None = None,
    adjusted: Mapping[date, Collection[int]] | None = None,
) -> ReplayChanges:
    """Revises each list that `edits` or the changes to the `opening` list reach, oldest first.

    `adjusted` has the players whose adjustments were edited, by the list's date. The caller holds
    the system's lock, and has stored the edited approvals and adjustments.
    """
    calendar = Calendar(system)
    revised_lists = []
    affected: set[int] = set()  # Players who bring a different entry into the next period.
    unfinished: set[int] = set()
    entries: Entries = {}  # Those that were worked out for the list before.
    for done, rating_list in enumerate(calendar.lists):
        if progress:
            progress(done, len(calendar.lists))
        list_edits = [edit for edit in edits if edit.list_date == rating_list.date]
        for day, players in (adjusted or {}).items():
            if day <= rating_list.date:
                affected.update(players)
        if rating_list.is_opening:
            changes = opening or {}
        elif list_edits or affected:
            period = StoredPeriod(calendar, rating_list.date, already_read=entries)
            calculation = _recalculate(period, list_edits, affected)
            stored = read_entries(rating_list, calculation.players)
            entries = calculation.period.close(rating_list.date)
            changes = changes_between(stored, entries)
        else:
            entries = {}
            continue

        revision = revise_list(rating_list, changes)
        if revision:
            revised_lists.append(RevisedList(revision, visible_changes(changes)))
        for player in changes.keys() - affected:
            before, after = changes[player]
            if _without_explanation(before) != _without_explanation(after):
                affected.add(player)
        unfinished |= with_other_unfinished_results(changes)

    pending = _replay_pending_events(calendar, edits, affected)
    return ReplayChanges(lists=revised_lists, pending=pending, unfinished=unfinished)


def _recalculate(
    period: StoredPeriod, edits: Collection[EditedEvent], affected: set[int]
) -> PeriodResults:
    """Rates the edited events and all events of the affected players, and stores the results."""
    players = set(affected)
    for edit in edits:
        players |= edit.players
    calculation = period.calculate_from(
        edited={edit.event for edit in edits},
        affected=dict.fromkeys(players, BEFORE_ALL_EVENTS),
    )
    calculation.store()
    return calculation


def _replay_pending_events(
    calendar: Calendar, edits: Collection[EditedEvent], affected: set[int]
) -> list[ChangedResult]:
    """Recalculates the events that are on no list yet, and returns the figures that change."""
    pending_edits = [edit for edit in edits if not calendar.is_issued(edit.list_date)]
    calculation = _recalculate(StoredPeriod(calendar), pending_edits, affected)

    old_results = {edit.event: edit.withdrawn_results for edit in pending_edits}
    # An event that has moved off an issued list has stored results, but they were not pending.
    was_on_a_list = {edit.event for edit in edits if calendar.is_issued(edit.list_date)}
    for event in calculation.stored.keys() - was_on_a_list:
        rows = calculation.stored[event].values()
        old_results[event] = [row.result for row in rows]
    return compare_results(old_results, calculation.results)


def compare_results(
    old_results: Mapping[int, Sequence[Result]], new_results: Mapping[int, Sequence[Result]]
) -> list[ChangedResult]:
    """Returns the results, given by event, in which a player would see another figure."""
    changed = []
    for event in old_results.keys() | new_results.keys():
        old = _kept_by_player(old_results.get(event, ()))
        new = _kept_by_player(new_results.get(event, ()))
        for player in old.keys() | new.keys():
            before = old.get(player)
            after = new.get(player)
            if _pending_figures(before) != _pending_figures(after):
                changed.append(ChangedResult(event, player, before=before, after=after))
    return changed


def _kept_by_player(results: Iterable[Result]) -> dict[int, Result]:
    return {result.player: result for result in results if result.kept and result.player}


def _pending_figures(result: Result | None) -> list[int | None]:
    """Returns the figures that a player sees while the event is pending, for comparing."""
    if result is None:
        return [None, None]
    return [result.change, result.first_rating]


def _without_explanation(entry: PlayerEntry | None) -> PlayerEntry | None:
    """Returns the part of an entry that later lists and events read."""
    if entry is None:
        return None
    return entry.replace(previous=None, rule="", working=None)


def with_other_unfinished_results(changes: EntryChanges) -> set[int]:
    """Returns the players whose results towards a first rating are among the changes."""
    return {
        player
        for player, (before, after) in changes.items()
        if _unfinished_results(before) != _unfinished_results(after)
    }


def _unfinished_results(entry: PlayerEntry | None) -> list[Performance]:
    return list(entry.memory.pool) if entry else []
