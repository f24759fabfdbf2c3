"""Brings the issued lists and the pending changes into line with amended rules (rules V3)."""

from datetime import date

from rating_engine.values import Entries
from ratings.models import RatingList, Revision
from ratings.replay.history import (
    Progress,
    ReplayChanges,
    RevisedList,
    compare_results,
    with_other_unfinished_results,
)
from ratings.replay.whole_history import recalculate_history
from ratings.storage.lists import changes_between, latest_revision, read_entries, revise_list
from ratings.storage.results import read_stored, write_results
from ratings.storage.tally import visible_changes
from ratings.systems import Calendar


def replay_under(
    calendar: Calendar, since: date, progress: Progress | None, *, store: bool
) -> ReplayChanges:
    """Revises all that the calendar's rules change. They are the office's own before `since`.

    The caller holds the system's lock, and stores the amendment afterwards. Without `store` it
    only says what would change, since writing years of lists takes longer than working them out.
    """
    changes = ReplayChanges(lists=[], pending=[], unfinished=set())
    lists_in_all = sum(each.date >= since for each in calendar.lists)
    for done, (rating_list, results, entries) in enumerate(recalculate_history(calendar, since)):
        if progress:
            progress(done, lists_in_all)
        if rating_list:
            _revise(rating_list, entries, changes, store=store)
        else:
            old_results = {
                event: [row.result for row in rows.values()]
                for event, rows in read_stored(results).items()
            }
            changes.pending.extend(compare_results(old_results, results))
        if store:
            write_results(results, read_stored(results))
    return changes


def _revise(
    rating_list: RatingList, entries: Entries, changes: ReplayChanges, *, store: bool
) -> None:
    """Gives a list these entries, and adds what that alters to `changes`."""
    changed = changes_between(read_entries(rating_list), entries)
    changes.unfinished.update(with_other_unfinished_results(changed))
    visible = visible_changes(changed)
    stored = revise_list(rating_list, changed) if store else None
    if visible:
        revision = stored or _coming_revision(rating_list)
        changes.lists.append(RevisedList(revision, visible))


def _coming_revision(rating_list: RatingList) -> Revision:
    return Revision(rating_list=rating_list, number=latest_revision(rating_list).number + 1)
