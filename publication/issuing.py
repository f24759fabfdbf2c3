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
from publication.catching_up import CatchUp
from ratings.models import Revision, System
from ratings.replay.history import Progress
from ratings.systems import Calendar, lock_system


def issue_lists(
    actor: Actor,
    system: str,
    through: date | None = None,
    progress: Progress | None = None,
    dry_run: bool = False,
) -> list[Revision]:
    """Issues, in order, every list due by that date or today. A second run finds none due."""
    actor.require(Permission.APPROVAL, system)

    def choose_dates(switches: System, calendar: Calendar) -> list[date]:
        dates = calendar.due(through)
        if dates and switches.held:
            message = text(
                "An officer is holding the list of %(date)s. Release it first.", date=dates[0]
            )
            raise Refusal(message)
        return dates

    return CatchUp(actor, system, choose_dates, progress, dry_run).run()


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
