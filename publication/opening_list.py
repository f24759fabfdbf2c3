"""Re-dates or discards an opening list that no other list has followed yet."""

from datetime import date

from django.db import transaction

from accounts import audit
from accounts.actors import Actor
from accounts.models import Permission
from common.findings import Refusal, text
from players.edition import raise_edition
from publication.models import Erratum, SignOff
from ratings.models import DiscardPermit, ListEntry, RatingList, Revision
from ratings.opening.assumptions import assumed_anew
from ratings.opening.loading import (
    check_opening_date,
    refresh_pending_events,
    refuse_if_followed,
    store_opening_list,
)
from ratings.storage.lists import latest_revision, read_entries
from ratings.systems import Calendar, lock_system
from tournaments.amendments import timeline_of


@transaction.atomic
def redate_opening_list(actor: Actor, system: str, seen: int, day: date, reason: str) -> None:
    """Issues the opening list's entries under another date. `seen` is as for discarding."""
    opening = _lock_opening_list(actor, system, seen, reason)
    old_day = opening.date
    if day == old_day:
        raise Refusal(text("The opening list has that date already."))
    check_opening_date(system, day)
    timeline = timeline_of(system)
    entries = assumed_anew(read_entries(opening), timeline, old_day, timeline, day)
    _delete_list(opening)
    store_opening_list(system, day, entries)
    summary = text("Re-dated the opening list from %(old)s to %(date)s.", old=old_day, date=day)
    subject = f"list:{system}:{day}"
    audit.record(actor, "redate-opening", summary, subject=subject, system=system, reason=reason)
    raise_edition()


@transaction.atomic
def discard_opening_list(actor: Actor, system: str, seen: int, reason: str) -> None:
    """Leaves the system without a list. Its players stay in the register.

    `seen` is the key of the revision that the officer saw.
    """
    opening = _lock_opening_list(actor, system, seen, reason)
    revision = latest_revision(opening)
    summary = text(
        "Discarded the opening list of %(date)s, with %(count)s players.",
        date=opening.date,
        count=revision.active + revision.inactive,
    )
    audit.record(
        actor,
        "discard-opening",
        summary,
        subject=f"list:{system}:{opening.date}",
        system=system,
        reason=reason,
        checksum=revision.checksum,
    )
    _delete_list(opening)
    refresh_pending_events(system)
    raise_edition()


def _lock_opening_list(actor: Actor, system: str, seen: int, reason: str) -> RatingList:
    """Returns the opening list if it may still be changed, and takes the system off schedule."""
    actor.require(Permission.APPROVAL, system)
    switches = lock_system(system)
    calendar = Calendar(system)
    refuse_if_followed(calendar)
    if calendar.opening is None or latest_revision(calendar.opening).pk != seen:
        raise Refusal(text("The opening list has changed since you opened this page."))
    if not reason.strip():
        raise Refusal(text("Give a reason."))
    # The officer has yet to see which lists would follow now.
    switches.live_from = None
    switches.save()
    return calendar.opening


def _delete_list(opening: RatingList) -> None:
    permit = DiscardPermit.objects.create(list_id=opening.pk)
    Erratum.objects.filter(revision__rating_list=opening).delete()
    SignOff.objects.filter(rating_list=opening).delete()
    ListEntry.objects.filter(rating_list=opening).delete()
    Revision.objects.filter(rating_list=opening).delete()
    RatingList.objects.filter(pk=opening.pk).delete()
    permit.delete()
