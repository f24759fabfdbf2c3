"""Stores the opening list that starts a system (rules G15)."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts import audit
from accounts.actors import Actor
from common.findings import Refusal, text
from players.edition import raise_edition
from rating_engine.dates import years_before
from rating_engine.values import ACTIVE, INACTIVE, UNRATED, Memory, Performance, PlayerEntry
from ratings.models import Approval, RatingList, Revision
from ratings.replay.history import replay
from ratings.replay.periods import StoredPeriod
from ratings.storage.lists import changes_between, latest_revision, read_entries, write_list
from ratings.systems import Calendar, lock_system

ASSUMED_GAMES = 30


def assumed_last_played(list_date: date, *, inactive: bool) -> date:
    """Returns the last-played date for a row without one: a day that keeps the row's status."""
    if inactive:
        return years_before(list_date, 2) - timedelta(days=1)
    return list_date


class OpeningRow(NamedTuple):
    """A rated player on an opening list, as the office gave it."""

    player: int
    female: bool
    rating: int
    games: int | None = None
    last_played: date | None = None
    inactive: bool = False

    def as_entry(self, list_date: date) -> PlayerEntry:
        """Fills the gaps, so that nobody gets K 25, lapses or is reactivated for want of data."""
        return PlayerEntry(
            status=INACTIVE if self.inactive else ACTIVE,
            rating=self.rating,
            games=ASSUMED_GAMES if self.games is None else self.games,
            last_played=self.last_played or assumed_last_played(list_date, inactive=self.inactive),
            female=self.female,
            rule="opening",
        )


class UnfinishedResults(NamedTuple):
    """An unrated player's results towards a first rating (rules D9)."""

    female: bool
    results: Sequence[Performance]

    def as_entry(self) -> PlayerEntry:
        return PlayerEntry(
            status=UNRATED,
            rating=None,
            games=0,
            last_played=max(result.end for result in self.results),
            female=self.female,
            rule="opening",
            memory=Memory(pool=tuple(self.results)),
        )


@transaction.atomic
def open_system(
    actor: Actor,
    system: str,
    day: date,
    rows: Sequence[OpeningRow],
    unfinished: Mapping[int, UnfinishedResults] | None = None,
    replace: bool = False,
) -> Revision:
    """Stores a system's opening list, dated `day`.

    With `replace`, it revises an opening list that no other list has followed yet.
    """
    actor.require_officer(system)
    switches = lock_system(system)
    calendar = Calendar(system)
    _check_may_open(calendar, day, replace)

    entries = {player: results.as_entry() for player, results in (unfinished or {}).items()}
    for row in rows:
        entries[row.player] = row.as_entry(day)
    if calendar.opening:
        changes = changes_between(read_entries(calendar.opening), entries)
        replay(system, edits=[], opening=changes)
        revision = latest_revision(calendar.opening)
    else:
        opening = RatingList.objects.create(system=system, date=day, is_opening=True)
        revision = write_list(opening, entries, None, {})
        # Events that were approved before there was a list now have ratings to start from.
        StoredPeriod(Calendar(system)).calculate_every_event().store()

    # The officer has yet to see which lists would follow from this one.
    switches.live_from = None
    switches.save()
    summary = text(
        "Loaded the opening list of %(date)s, with %(count)s players.", date=day, count=len(rows)
    )
    audit.record(actor, "open-system", summary, subject=f"list:{system}:{day}", system=system)
    raise_edition()
    return revision


def _check_may_open(calendar: Calendar, day: date, replace: bool) -> None:
    if day > timezone.localdate():
        raise Refusal(text("An opening list cannot be dated in the future: %(date)s.", date=day))
    if calendar.latest and not calendar.latest.is_opening:
        message = text(
            "This system has already issued lists. To fix one opening entry, make a correction."
        )
        raise Refusal(message)
    if calendar.opening and not (replace and calendar.opening.date == day):
        message = text(
            "This system already has an opening list, dated %(date)s. "
            "It can only be replaced, under that date.",
            date=calendar.opening.date,
        )
        raise Refusal(message)
    earlier = Approval.objects.filter(system=calendar.system, start__lt=day).first()
    if earlier and not calendar.opening:
        message = text(
            "Approved event %(id)s began before %(date)s, so it may be in these figures already. "
            "Withdraw it first, or give the list an earlier date.",
            id=earlier.pk,
            date=day,
        )
        raise Refusal(message)
