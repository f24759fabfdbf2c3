"""Issuing lists, and the switches that let the schedule do it."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.utils import timezone

from accounts import audit
from accounts.actors import Actor
from common.db.bulk import collector_paused
from common.findings import Refusal, text
from players.edition import raise_edition
from ratings.models import RatingList, Revision, System
from ratings.replay.history import Progress
from ratings.replay.periods import StoredPeriod
from ratings.storage.lists import read_standings, write_list
from ratings.systems import Calendar, lock_system


@transaction.atomic
@collector_paused()
def issue_lists(
    actor: Actor, system: str, through: date | None = None, progress: Progress | None = None
) -> list[Revision]:
    """Issues, in order, every list due by that date or today. A second run finds none due."""
    actor.require_officer(system)
    switches = lock_system(system)
    calendar = Calendar(system)
    if not (dates := calendar.due(through)):
        return []
    if switches.held:
        raise Refusal(
            text("An officer is holding the list of %(date)s. Release it first.", date=dates[0])
        )
    revisions, previous = [], read_standings(calendar.latest)
    for done, day in enumerate(dates, 1):
        calculation = StoredPeriod(calendar, day).calculate_all(previous)
        calculation.store()
        standings = calculation.period.close(day)
        rating_list = RatingList.objects.create(system=system, date=day)
        revisions.append(revision := write_list(rating_list, standings, calendar.latest, previous))
        summary = text("Issued the list of %(date)s.", date=day)
        subject = f"list:{system}:{day}"
        audit.record(
            actor, "issue-list", summary, subject=subject, system=system, checksum=revision.checksum
        )
        calendar, previous = Calendar(system), standings
        if progress:
            progress(done, len(dates))
    StoredPeriod(calendar).calculate_every_event().store()
    raise_edition()
    return revisions


def is_live(switches: System, calendar: Calendar) -> bool:
    """An older archive, loaded after the officer saw what would be issued, takes the system off the schedule again."""
    return switches.live_from is not None and (calendar.next_date or date.max) >= switches.live_from


@transaction.atomic
def set_live(actor: Actor, system: str, seen: Sequence[date]) -> None:
    """`seen` is the dates of the lists that the officer was told this would issue at once."""
    actor.require_officer(system)
    switches = lock_system(system)
    calendar = Calendar(system)
    if list(seen) != calendar.due():
        raise Refusal(
            text("The lists that are due have changed since you looked. Please look again.")
        )
    switches.live_from = calendar.next_date or calendar.list_for(timezone.localdate())
    switches.save()
    summary = text("Set the system live, with %(count)s lists due at once.", count=len(seen))
    audit.record(actor, "set-live", summary, subject=f"system:{system}", system=system)
    raise_edition()


@transaction.atomic
def hold_list(actor: Actor, system: str, reason: str) -> None:
    """No list of this system is issued until it is released."""
    if not reason.strip():
        raise Refusal(text("Give a reason."))
    _set_held(actor, system, True)
    summary = text("Held the next list.")
    audit.record(
        actor, "hold-list", summary, subject=f"system:{system}", system=system, reason=reason
    )


@transaction.atomic
def release_list(actor: Actor, system: str) -> None:
    _set_held(actor, system, False)
    audit.record(
        actor,
        "release-list",
        text("Released the next list."),
        subject=f"system:{system}",
        system=system,
    )


def _set_held(actor: Actor, system: str, held: bool) -> None:
    actor.require_officer(system)
    switches = lock_system(system)
    switches.held = held
    switches.save()
