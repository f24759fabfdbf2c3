"""The inbox's folders: the kinds of work that can be waiting for an officer."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.actors import Actor
from accounts.models import Authority, Permission
from families.requests import open_requests
from publication.authorities.moving import may_change_authorities
from publication.queries import open_queries
from publication.sign_off import awaiting_sign_off
from publication.transfers import awaiting_answer
from rating_engine import RULEBOOKS
from ratings.models import ListEntry, RatingList
from ratings.storage.lists import find_revision, listed_entries
from tournaments.access import systems_of
from tournaments.amendments import rulebook_on
from tournaments.models import Section, past_deadline
from tournaments.powers import beyond_powers, obstacle_to_recording_fee

State = Section.State
# Each folder reads by an index and stops at these limits, so the inbox does not slow with history.
MOST_SHOWN = 8
MOST_COUNTED = 50


def _sections_of(actor: Actor) -> QuerySet[Section]:
    """Returns the sections of the actor's authority and systems, the oldest first."""
    # Filtering for the actor's own systems would make SQLite walk all their history by that index.
    other_systems = [system for system in RULEBOOKS if not actor.works_in(system)]
    return (
        Section.objects.filter(actor.covering("authority__path"))
        .exclude(system__in=other_systems)
        .select_related("authority", "arbiter", "tournament")
        .order_by("end", "pk")
    )


def sections_in_state(actor: Actor, state: str) -> QuerySet[Section]:
    return _sections_of(actor).filter(state=state)


def _one_for_each_tournament(sections: QuerySet[Section]) -> QuerySet[Section]:
    """Keeps each tournament's first section, with a `section_count` of those that it stands for."""
    siblings = sections.filter(tournament=OuterRef("tournament")).order_by()
    counts = siblings.values("tournament").annotate(count=Count("pk")).values("count")
    earlier = siblings.filter(pk__lt=OuterRef("pk"))
    return sections.filter(~Exists(earlier)).annotate(section_count=counts)


def awaiting_approval(actor: Actor) -> QuerySet[Section]:
    """Returns a submitted section of each tournament in which the actor may approve any."""
    submitted = sections_in_state(actor, State.SUBMITTED)
    return _one_for_each_tournament(submitted.exclude(beyond_powers(actor)))


def _awaiting_another_officer(actor: Actor) -> QuerySet[Section]:
    submitted = sections_in_state(actor, State.SUBMITTED)
    return _one_for_each_tournament(submitted.filter(beyond_powers(actor)))


def _returned_reports(actor: Actor) -> QuerySet[Section]:
    """Returns each section by itself, since each has its own comment."""
    return sections_in_state(actor, State.RETURNED)


def _overdue_reports(actor: Actor) -> QuerySet[Section]:
    return sections_in_state(actor, State.ANNOUNCED).filter(past_deadline())


def _unpaid_fees(actor: Actor) -> QuerySet[Section]:
    owing_nothing = [State.ANNOUNCED, State.DRAFT, State.WITHDRAWN]
    reported = _sections_of(actor).exclude(state__in=owing_nothing)
    closed = [system for system in RULEBOOKS if obstacle_to_recording_fee(actor, system)]
    unpaid = reported.filter(fee_due=True, fee_paid=False).exclude(system__in=closed)
    rows = _one_for_each_tournament(unpaid)
    return rows.prefetch_related("current", "tournament__sections__fee_payments").reverse()


def _systems_with_sign_off(actor: Actor, permission: Permission) -> list[str]:
    """Returns the actor's systems that have sign-off, or none if they lack the permission."""
    if not actor.holds(permission):
        return []
    return [system for system in systems_of(actor) if RULEBOOKS[system].has_sign_off]


def _unsigned_lists(actor: Actor) -> list[RatingList]:
    authority = Authority.objects.get(path=actor.authority_path)
    lists: list[RatingList] = []
    for system in _systems_with_sign_off(actor, Permission.APPROVAL):
        lists += awaiting_sign_off(system, authority)
    return lists


def _open_referrals(actor: Actor) -> list[ListEntry]:
    """Returns the referred players to whom the register does not yet give a national rating."""
    referrals: list[ListEntry] = []
    for system in _systems_with_sign_off(actor, Permission.REGISTER):
        revision = find_revision(system)
        if not revision:
            continue
        rulebook = rulebook_on(system, revision.rating_list.date)
        highest = max(rulebook.ceilings.values())
        referred = listed_entries(revision).filter(
            actor.covering("player__home__path"), rating=highest, rule="referred"
        )
        still_open = referred.exclude(**{f"player__{rulebook.outside_rating}__gt": highest})
        referrals += still_open.select_related("player__home", "rating_list").order_by("player")
    return referrals


def _places_without_level(actor: Actor) -> QuerySet[Authority]:
    """Returns the places whose level the actor can confirm now: a place's parent comes first."""
    if not may_change_authorities(actor):
        return Authority.objects.none()
    below = Authority.objects.filter(actor.covering("parent__path"))
    return below.filter(awaits_level=True, parent__awaits_level=False).order_by("path")


class InboxFolder(NamedTuple):
    slug: str
    title: Promise
    find_items: Callable[[Actor], Sequence[Any] | QuerySet[Any]]

    @property
    def template(self) -> str:
        return f"officer/inbox/folders/{self.slug}.html"


FOLDERS = {
    folder.slug: folder
    for folder in (
        InboxFolder("awaiting", _("Awaiting approval"), awaiting_approval),
        InboxFolder("returned", _("Returned"), _returned_reports),
        InboxFolder("overdue", _("Overdue reports"), _overdue_reports),
        InboxFolder("unpaid", _("Fee unpaid"), _unpaid_fees),
        InboxFolder("unsigned", _("To sign off"), _unsigned_lists),
        InboxFolder("referrals", _("Held at the ceiling"), _open_referrals),
        InboxFolder("queries", _("Players' queries"), open_queries),
        InboxFolder("transfers", _("Transfers to answer"), awaiting_answer),
        InboxFolder("families", _("Families' requests"), open_requests),
        InboxFolder("elsewhere", _("Awaiting another officer"), _awaiting_another_officer),
        InboxFolder("places", _("Places without a level"), _places_without_level),
    )
}


class FolderSummary(NamedTuple):
    folder: InboxFolder
    items: list[Any]
    total: str  # Such as "3" or "50+".
    has_more: bool


def summarise_folder(folder: InboxFolder, actor: Actor) -> FolderSummary:
    """Returns the folder's first few items, and how many it holds."""
    all_items = folder.find_items(actor)
    shown = list(all_items[:MOST_SHOWN])
    if len(shown) < MOST_SHOWN:
        count = len(shown)
    elif isinstance(all_items, QuerySet):
        count = all_items[: MOST_COUNTED + 1].count()
    else:
        count = len(all_items)
    total = f"{MOST_COUNTED}+" if count > MOST_COUNTED else str(count)
    return FolderSummary(folder=folder, items=shown, total=total, has_more=count > MOST_SHOWN)
