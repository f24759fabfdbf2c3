"""Stores the opening list that starts a system (rules G15)."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts import audit
from accounts.actors import Actor
from accounts.models import Permission
from common.findings import Refusal, text
from players.confirmation import confirm_registrations
from players.edition import raise_edition
from players.moves import last_move
from rating_engine.adjustments import ASSUMED_GAMES
from rating_engine.timeline import Timeline
from rating_engine.values import (
    ACTIVE,
    INACTIVE,
    UNRATED,
    Entries,
    Memory,
    Performance,
    PlayerEntry,
)
from ratings.arrays.entries import pack_entries, save_entries
from ratings.models import Approval, ListAdjustment, PastRecord, Revision
from ratings.opening.assumptions import assumed_last_played
from ratings.replay.history import replay
from ratings.replay.periods import StoredPeriod
from ratings.storage.lists import (
    changes_between,
    create_list,
    latest_revision,
    read_entries,
    write_first_list,
)
from ratings.systems import Calendar, lock_system


class OpeningRow(NamedTuple):
    """A rated player on an opening list, as the office gave it."""

    player: int
    female: bool
    rating: int
    games: int | None = None
    last_played: date | None = None
    inactive: bool = False

    def as_entry(self, timeline: Timeline, list_date: date) -> PlayerEntry:
        """Fills the gaps, so that nobody gets K 25, lapses or is reactivated for want of data."""
        assumed = assumed_last_played(timeline, list_date, inactive=self.inactive)
        return PlayerEntry(
            status=INACTIVE if self.inactive else ACTIVE,
            rating=self.rating,
            games=ASSUMED_GAMES if self.games is None else self.games,
            last_played=self.last_played or assumed,
            female=self.female,
            rule="opening",
            memory=Memory(has_given_date=self.inactive and self.last_played is not None),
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
    actor.require(Permission.APPROVAL, system)
    switches = lock_system(system)
    calendar = Calendar(system)
    _check_may_open(calendar, day, replace)

    entries = {player: results.as_entry() for player, results in (unfinished or {}).items()}
    for row in rows:
        entries[row.player] = row.as_entry(calendar.timeline, day)
    if calendar.traits.needs_registration:
        confirm_registrations(actor, list(entries))
    if calendar.opening:
        changes = changes_between(read_entries(calendar.opening), entries)
        replay(system, edits=[], opening=changes)
        revision = latest_revision(calendar.opening)
    else:
        revision = store_opening_list(system, day, entries)

    # The officer has yet to see which lists would follow from this one.
    switches.live_from = None
    switches.save()
    summary = text(
        "Loaded the opening list of %(date)s, with %(count)s players.", date=day, count=len(rows)
    )
    audit.record(actor, "open-system", summary, subject=f"list:{system}:{day}", system=system)
    raise_edition()
    return revision


def store_opening_list(system: str, day: date, entries: Entries) -> Revision:
    """Stores the first list of a system that has none. The caller holds the system's lock."""
    opening = create_list(system, day, last_move(), is_opening=True)
    revision = write_first_list(opening, entries)
    save_entries(revision, pack_entries(entries))
    refresh_pending_events(system)
    return revision


def refresh_pending_events(system: str) -> None:
    """Gives every approved event its list and results anew, when an opening list comes or goes."""
    calendar = Calendar(system)
    approvals = list(Approval.objects.filter(system=system).only("end", "list_date"))
    for approval in approvals:
        approval.list_date = calendar.list_for(approval.end)
    Approval.objects.bulk_update(approvals, ["list_date"])
    StoredPeriod(calendar).calculate_every_event().store()


def refuse_if_followed(calendar: Calendar) -> None:
    if calendar.latest and not calendar.latest.is_opening:
        message = text(
            "This system has already issued lists. To fix one opening entry, make a correction."
        )
        raise Refusal(message)


def check_opening_date(system: str, day: date) -> None:
    """Refuses a date in the future or within the past record.

    It also refuses one that would put an approved event in breach (G15).
    """
    if day > timezone.localdate():
        raise Refusal(text("An opening list cannot be dated in the future: %(date)s.", date=day))
    last_past = PastRecord.objects.filter(system=system, date__gte=day).last()
    if last_past:
        message = text(
            "The past record runs to %(date)s. Give the opening list a later date, or first "
            "remove past record %(id)s.",
            date=last_past.date,
            id=last_past.pk,
        )
        raise Refusal(message)
    adjusted = ListAdjustment.objects.filter(system=system, list_date__lte=day).last()
    if adjusted:
        message = text(
            "The list of %(date)s has adjustments. Take them back first, or give the opening "
            "list an earlier date.",
            date=adjusted.list_date,
        )
        raise Refusal(message)
    earlier = Approval.objects.filter(system=system, start__lt=day)
    not_waived = earlier.exclude(reasons__has_key="before-opening").first()
    if not_waived:
        message = text(
            "Approved event %(id)s began before %(date)s, so it may be in these figures already. "
            "Withdraw it first, or give the list an earlier date.",
            id=not_waived.pk,
            date=day,
        )
        raise Refusal(message)


def _check_may_open(calendar: Calendar, day: date, replace: bool) -> None:
    refuse_if_followed(calendar)
    if calendar.opening is None:
        check_opening_date(calendar.system, day)
    elif not (replace and calendar.opening.date == day):
        message = text(
            "This system already has an opening list, dated %(date)s. Replace it under that date, "
            "or first re-date or discard it on the system's page.",
            date=calendar.opening.date,
        )
        raise Refusal(message)
