"""The inbox's sections. Each reads by an index and stops at a limit, so none grows with the register or history."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.actors import Actor
from accounts.models import Authority
from publication.queries import open_queries
from publication.sign_off import awaiting_sign_off
from rating_engine import RULEBOOKS
from ratings.models import ListEntry, RatingList
from ratings.storage.lists import entries, find_revision
from tournaments.access import systems_of
from tournaments.models import Tournament, past_deadline

State = Tournament.State
SHOWN, COUNTED = 8, 50


def _events(actor: Actor) -> QuerySet[Tournament]:
    """The scope is put as an exclusion, or SQLite would walk all of a system's history by that index."""
    events = Tournament.objects.filter(actor.covering("authority__path"))
    events = events.exclude(
        system__in=[system for system in RULEBOOKS if not actor.works_in(system)]
    )
    return events.select_related("authority", "arbiter").order_by("end", "pk")


def events_in(actor: Actor, state: str) -> QuerySet[Tournament]:
    return _events(actor).filter(state=state)


def awaiting(actor: Actor) -> QuerySet[Tournament]:
    return events_in(actor, State.SUBMITTED)


def returned(actor: Actor) -> QuerySet[Tournament]:
    return events_in(actor, State.RETURNED)


def overdue(actor: Actor) -> QuerySet[Tournament]:
    return events_in(actor, State.ANNOUNCED).filter(past_deadline())


def unpaid(actor: Actor) -> QuerySet[Tournament]:
    reported = _events(actor).exclude(state__in=[State.ANNOUNCED, State.DRAFT, State.WITHDRAWN])
    return reported.filter(fee_due=True, fee_paid=False).reverse()


def _banded_systems(actor: Actor) -> list[str]:
    return [system for system in systems_of(actor) if RULEBOOKS[system].ceilings]


def unsigned(actor: Actor) -> list[RatingList]:
    authority = Authority(path=actor.authority_path)
    return [
        each for system in _banded_systems(actor) for each in awaiting_sign_off(system, authority)
    ]


def referrals(actor: Actor) -> list[ListEntry]:
    """A referral is dealt with once the register gives the player a rating of the national office's."""
    found: list[ListEntry] = []
    for system in _banded_systems(actor):
        if revision := find_revision(system):
            rulebook = RULEBOOKS[system]
            highest = max(rulebook.ceilings.values())
            referred = entries(revision).filter(
                actor.covering("player__home__path"), rating=highest, rule="referred"
            )
            still_open = referred.exclude(**{f"player__{rulebook.outside_rating}__gt": highest})
            found += still_open.select_related("player__home", "rating_list").order_by("player")
    return found


class Tray(NamedTuple):
    slug: str
    title: Promise
    find: Callable[[Actor], Sequence[Any] | QuerySet[Any]]

    @property
    def template(self) -> str:
        return f"officer/trays/{self.slug}.html"


TRAYS = {
    tray.slug: tray
    for tray in (
        Tray("awaiting", _("Awaiting approval"), awaiting),
        Tray("returned", _("Returned"), returned),
        Tray("overdue", _("Overdue reports"), overdue),
        Tray("unpaid", _("Fee unpaid"), unpaid),
        Tray("unsigned", _("To sign off"), unsigned),
        Tray("referrals", _("Referred above 2000"), referrals),
        Tray("queries", _("Players' queries"), open_queries),
    )
}


class Glimpse(NamedTuple):
    tray: Tray
    items: list[Any]
    total: str
    has_more: bool


def glimpse_of(tray: Tray, actor: Actor) -> Glimpse:
    found = tray.find(actor)
    items = list(found[:SHOWN])
    count = len(items)
    if count == SHOWN:
        count = found[: COUNTED + 1].count() if isinstance(found, QuerySet) else len(found)
    return Glimpse(tray, items, f"{COUNTED}+" if count > COUNTED else str(count), count > SHOWN)
