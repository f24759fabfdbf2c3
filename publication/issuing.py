"""Issuing lists, and the switches that let the schedule do it."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.utils import timezone

from accounts import audit
from accounts.actors import Actor
from accounts.models import Permission
from common.findings import Refusal, text
from players.edition import raise_edition
from ratings.arrays.entries import store_entries
from ratings.models import Revision, System
from ratings.replay.history import Progress
from ratings.replay.periods import StoredPeriod
from ratings.storage.lists import create_list, read_entries, write_list
from ratings.systems import Calendar, lock_system


@transaction.atomic
def issue_lists(
    actor: Actor, system: str, through: date | None = None, progress: Progress | None = None
) -> list[Revision]:
    """Issues, in order, every list due by that date or today. A second run finds none due."""
    actor.require(Permission.APPROVAL, system)
    switches = lock_system(system)
    calendar = Calendar(system)
    dates = calendar.due(through)
    if not dates:
        return []
    if switches.held:
        message = text(
            "An officer is holding the list of %(date)s. Release it first.", date=dates[0]
        )
        raise Refusal(message)

    revisions = []
    previous = read_entries(calendar.latest)
    for done, day in enumerate(dates, start=1):
        calculation = StoredPeriod(calendar, day).calculate_all(previous)
        calculation.store()
        entries = calculation.period.close(day)
        rating_list = create_list(system, day)
        revision = write_list(rating_list, entries, calendar.latest, previous)
        store_entries(revision, entries)
        revisions.append(revision)
        audit.record(
            actor,
            "issue-list",
            text("Issued the list of %(date)s.", date=day),
            subject=f"list:{system}:{day}",
            system=system,
            checksum=revision.checksum,
        )
        calendar = Calendar(system)
        previous = entries
        if progress:
            progress(done, len(dates))

    # The events that are still pending now start from the new list.
    StoredPeriod(calendar).calculate_every_event().store()
    raise_edition()
    return revisions


def is_live(switches: System, calendar: Calendar) -> bool:
    """Returns whether the schedule may issue this system's lists.

    Loading an older archive takes a system off the schedule again: the officer has not seen the
    lists that this would issue.
    """
    if switches.live_from is None:
        return False
    return calendar.next_date is None or calendar.next_date >= switches.live_from


@transaction.atomic
def set_live(actor: Actor, system: str, seen: Sequence[date]) -> None:
    """Lets the schedule issue a system's lists.

    `seen` has the dates of the lists that the officer was told this would issue at once.
    """
    actor.require(Permission.APPROVAL, system)
    switches = lock_system(system)
    calendar = Calendar(system)
    if list(seen) != calendar.due():
        message = text("The lists that are due have changed since you looked. Please look again.")
        raise Refusal(message)
    switches.live_from = calendar.next_date or calendar.list_for(timezone.localdate())
    switches.save()
    summary = text("Set the system live, with %(count)s lists due at once.", count=len(seen))
    audit.record(actor, "set-live", summary, subject=f"system:{system}", system=system)
    raise_edition()


@transaction.atomic
def hold_list(actor: Actor, system: str, reason: str) -> None:
    """Stops a system's lists from being issued, until `release_list` is called."""
    if not reason.strip():
        raise Refusal(text("Give a reason."))
    _set_held(actor, system, held=True)
    summary = text("Held the next list.")
    audit.record(
        actor, "hold-list", summary, subject=f"system:{system}", system=system, reason=reason
    )


@transaction.atomic
def release_list(actor: Actor, system: str) -> None:
    """Lets a held list be issued."""
    _set_held(actor, system, held=False)
    summary = text("Released the next list.")
    audit.record(actor, "release-list", summary, subject=f"system:{system}", system=system)


def _set_held(actor: Actor, system: str, *, held: bool) -> None:
    actor.require(Permission.APPROVAL, system)
    switches = lock_system(system)
    switches.held = held
    switches.save()
