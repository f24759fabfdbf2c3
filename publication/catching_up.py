"""Issues a system's due lists, all or none, and holds its lock only while it stores them.

They are calculated in a snapshot, and stored only if nothing that they are made from has changed
since. So the outcome is that of doing it all at the moment of storing.
"""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.db import transaction

from accounts import audit
from accounts.actors import Actor
from common.db.snapshots import snapshot
from common.findings import text
from players.edition import raise_edition
from players.moves import last_move
from publication.due_lists import DueInputs, calculate_due_lists, read_due_inputs
from rating_engine.values import Result
from ratings.arrays.entries import EntryArray, pack_entries, save_entries
from ratings.models import Revision, System
from ratings.replay.history import Progress
from ratings.replay.periods import StoredPeriod
from ratings.storage.carrying import entries_needing_rows
from ratings.storage.lists import (
    changes_between,
    create_list,
    create_revision,
    latest_revision,
    unranked_among,
)
from ratings.storage.results import read_stored, write_results
from ratings.storage.spool import EntrySpool, entry_spool
from ratings.storage.tally import Tally
from ratings.systems import Calendar, lock_system, read_switches

TRIES_WITHOUT_LOCK = 2

# Returns the dates to issue, or refuses. It is asked again under the lock.
ChooseDates = Callable[[System, Calendar], list[date]]


class ReadyList(NamedTuple):
    """A calculated list, but for its rows, which are in a spool."""

    date: date
    results: dict[int, list[Result]]
    tally: dict[str, Any]
    unranked: dict[int, int]
    array: EntryArray


class CatchUp(NamedTuple):
    actor: Actor
    system: str
    choose_dates: ChooseDates
    progress: Progress | None = None
    dry_run: bool = False

    def run(self) -> list[Revision]:
        """Issues the lists. If history keeps changing meanwhile, it calculates under the lock."""
        for _try in range(TRIES_WITHOUT_LOCK):
            revisions = self._try_once()
            if revisions is not None:
                return revisions
        with transaction.atomic():
            lock_system(self.system)
            return self.run()  # Now only midnight can outdate them, by making another list due.

    def _try_once(self) -> list[Revision] | None:
        """Returns None, with nothing stored, if the lists were outdated when they were ready."""
        with entry_spool() as spool:
            with snapshot():
                calendar = Calendar(self.system)
                inputs = self._read_inputs(read_switches(self.system), calendar)
                if inputs is None:
                    return []
                lists = self._calculate(calendar, inputs.dates, spool)
            with transaction.atomic():
                switches = lock_system(self.system)
                if self._read_inputs(switches, Calendar(self.system)) != inputs:
                    return None
                revisions = self._store(lists, spool)
                if self.dry_run:
                    transaction.set_rollback(True)
                return revisions

    def _read_inputs(self, switches: System, calendar: Calendar) -> DueInputs | None:
        dates = self.choose_dates(switches, calendar)
        return read_due_inputs(calendar, dates) if dates else None

    def _calculate(
        self, calendar: Calendar, dates: Sequence[date], spool: EntrySpool
    ) -> list[ReadyList]:
        tally = Tally.of(latest_revision(calendar.latest)) if calendar.latest else Tally()
        lists = []
        for due in calculate_due_lists(calendar, dates):
            tally.apply(changes_between(due.previous, due.entries))
            spool.add_list(entries_needing_rows(due.entries, due.previous))
            ready = ReadyList(
                date=due.date,
                results=due.results,
                tally=tally.as_fields(),
                unranked=unranked_among(due.entries, due.date),
                array=pack_entries(due.entries),
            )
            lists.append(ready)
            if self.progress:
                self.progress(len(lists), len(dates))
        return lists

    def _store(self, lists: Sequence[ReadyList], spool: EntrySpool) -> list[Revision]:
        move = last_move()  # Read once, or a transfer could fall between two of the lists.
        revisions = [self._store_list(ready, move) for ready in lists]
        spool.store_as([revision.rating_list for revision in revisions])
        # The events that are still pending now start from the new list.
        StoredPeriod(Calendar(self.system)).calculate_every_event().store()
        raise_edition()
        return revisions

    def _store_list(self, ready: ReadyList, move: int | None) -> Revision:
        write_results(ready.results, read_stored(ready.results))
        rating_list = create_list(self.system, ready.date, move)
        revision = create_revision(rating_list, ready.tally, ready.unranked)
        save_entries(revision, ready.array)
        audit.record(
            self.actor,
            "issue-list",
            text("Issued the list of %(date)s.", date=ready.date),
            subject=f"list:{self.system}:{ready.date}",
            system=self.system,
            checksum=revision.checksum,
        )
        return revision
