"""What other values would do to one list: who moves, who lapses and who gains a rating."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from accounts.jobs.paged_rows import PagedRows
from common.findings import Text, text
from publication.corrections.outcomes import CorrectedEntry, CorrectionOutcome
from rating_engine.values import ACTIVE, INACTIVE
from ratings.distribution import median_of
from ratings.models import Revision
from ratings.storage.lists import find_revision
from ratings.storage.tally import EntryFigures

STANDINGS = {INACTIVE: 1, ACTIVE: 2}  # A player without a rating stands at 0.


class ListEffect(NamedTuple):
    date: date
    moved: Sequence[CorrectedEntry]  # Rated either way, with the largest move first.
    lapsed: Sequence[CorrectedEntry]  # They lose their rating, or become inactive.
    gained: Sequence[CorrectedEntry]  # They gain a rating, or become active.
    before: Counter[int]  # The active players, by rating.
    after: Counter[int]
    rises: int  # How many of `moved` go up.

    def with_paged_rows(self) -> "ListEffect":
        """Returns a copy that a job can keep, and a page can read a part of."""
        return self._replace(
            moved=PagedRows(self.moved, CorrectedEntry),
            lapsed=PagedRows(self.lapsed, CorrectedEntry),
            gained=PagedRows(self.gained, CorrectedEntry),
        )

    def sentences(self) -> list[Text]:
        """Returns the summary that the page and the command both give."""
        sentences = [
            text(
                "Ratings that rise: %(up)s. Ratings that fall: %(down)s. "
                "The largest move is %(largest)s.",
                up=self.rises,
                down=len(self.moved) - self.rises,
                largest=f"{move_of(self.moved[0]):+}",
            )
            if self.moved
            else text("No rating rises or falls."),
            text(
                "Players who lapse or become inactive: %(lapsed)s. "
                "Players who gain a rating or become active: %(gained)s.",
                lapsed=len(self.lapsed),
                gained=len(self.gained),
            ),
        ]
        if self.before and self.after:
            spread = text(
                "Active players: %(before)s → %(after)s. Their median: %(old)s → %(new)s.",
                before=self.before.total(),
                after=self.after.total(),
                old=str(median_of(self.before)),
                new=str(median_of(self.after)),
            )
            sentences.append(spread)
        return sentences


def move_of(entry: CorrectedEntry) -> int:
    """Returns how far a rating moves. It is 0 unless there is one both before and after."""
    before = rating_in(entry.before)
    after = rating_in(entry.after)
    return after - before if before and after else 0


def rating_in(figures: EntryFigures | None) -> int | None:
    return figures.rating if figures else None


def effect_on(revision: Revision, entries: Iterable[CorrectedEntry]) -> ListEffect:
    """Sorts the entries that would change on a revision of a list."""
    before = Counter(dict(revision.counts))
    after = before.copy()
    moved = []
    lapsed = []
    gained = []
    for entry in entries:
        if entry.before and entry.before.status == ACTIVE:
            after[entry.before.rating] -= 1
        if entry.after and entry.after.status == ACTIVE:
            after[entry.after.rating] += 1
        if move_of(entry):
            moved.append(entry)
        rise = _standing(entry.after) - _standing(entry.before)
        if rise < 0:
            lapsed.append(entry)
        elif rise > 0:
            gained.append(entry)
    moved.sort(key=lambda entry: -abs(move_of(entry)))
    rises = sum(move_of(entry) > 0 for entry in moved)
    return ListEffect(revision.rating_list.date, moved, lapsed, gained, before, +after, rises)


def effect_of(outcome: CorrectionOutcome) -> ListEffect | None:
    """Returns an amendment's effect on the last list that it revises, if it revises any."""
    if not outcome.lists:
        return None
    last = outcome.lists[-1]
    replaced = find_revision(last.system, last.date, last.revision - 1)
    return effect_on(replaced, last.entries) if replaced else None


def reaches_nothing(outcome: CorrectionOutcome) -> bool:
    return not (outcome.lists or outcome.pending or outcome.unfinished or outcome.moved)


def _standing(figures: EntryFigures | None) -> int:
    return STANDINGS.get(figures.status, 0) if figures else 0
