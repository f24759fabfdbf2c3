"""Signing off: who makes public which part of a list whose system has bands (rules L5)."""

from collections.abc import Iterable
from datetime import date

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts import audit
from accounts.actors import Actor
from accounts.models import Authority, Permission
from accounts.places.levels import levels_down_to
from common.findings import Refusal, text
from players.edition import raise_edition
from publication.models import SignOff
from rating_engine import RULEBOOKS
from rating_engine.timeline import Timeline
from ratings.models import RatingList
from tournaments.amendments import timeline_of

NO_CEILING = 9999
NATIONAL_PATH = ""


def needs_sign_off(system: str) -> bool:
    return RULEBOOKS[system].has_sign_off


def ceiling_of(rating_list: RatingList, level: str) -> int:
    """Returns the highest rating that a sign-off of this list at this level makes public."""
    return _ceiling(timeline_of(rating_list.system), rating_list, level)


def _ceiling(timeline: Timeline, rating_list: RatingList, level: str) -> int:
    return timeline.on(rating_list.date).ceilings.get(level, NO_CEILING)


def paths_up_from(path: str) -> list[str]:
    """Returns an authority's path and those above it: for `a/b`, `["a/b", "a", ""]`."""
    paths = [path]
    while path != NATIONAL_PATH:
        path, _slash, _name = path.rpartition("/")
        paths.append(path)
    return paths


class Publicity:
    """Says which figures of one list are public.

    An entry is public once an authority at or above its player's home has signed, if that
    authority's ceiling reaches its rating. Higher authorities have higher ceilings.
    """

    def __init__(self, ceilings: dict[str, int]) -> None:
        self.ceilings = ceilings  # By the path of each authority that has signed.

    @property
    def is_whole(self) -> bool:
        """Whether the whole list is public."""
        return NATIONAL_PATH in self.ceilings

    def limit(self, home_path: str) -> int:
        """Returns the highest public rating for a player with this home, or 0 if there is none."""
        return max(self.ceilings.get(path, 0) for path in paths_up_from(home_path))

    def shows(self, home_path: str, rating: int | None) -> bool:
        """Returns whether an entry with this home and rating is public."""
        if self.is_whole:
            return True
        return rating is not None and rating <= self.limit(home_path)


def publicity_of(lists: Iterable[RatingList]) -> dict[RatingList, Publicity]:
    """Returns what is public of each list. It takes no query if no list has bands."""
    publicity = {}
    banded_lists = {}
    for rating_list in lists:
        if needs_sign_off(rating_list.system):
            publicity[rating_list] = Publicity({})
            banded_lists[rating_list.pk] = rating_list
        else:
            publicity[rating_list] = Publicity({NATIONAL_PATH: NO_CEILING})
    if banded_lists:
        systems = {rating_list.system for rating_list in banded_lists.values()}
        timelines = {system: timeline_of(system) for system in systems}
        sign_offs = SignOff.objects.filter(rating_list__among=banded_lists)
        for signed in sign_offs.select_related("authority__became"):
            rating_list = banded_lists[signed.rating_list_id]
            ceiling = _ceiling(timelines[rating_list.system], rating_list, signed.level)
            path = (signed.authority.became or signed.authority).path
            ceilings = publicity[rating_list].ceilings
            ceilings[path] = max(ceiling, ceilings.get(path, 0))
    return publicity


def sign_offs_covering(authority: Authority) -> QuerySet[SignOff]:
    """Returns the sign-offs that leave this authority nothing to sign on their lists."""
    paths = paths_up_from(authority.path)
    signed_here_or_above = Q(authority__path__in=paths) | Q(authority__became__path__in=paths)
    return SignOff.objects.filter(signed_here_or_above, level__in=levels_down_to(authority.level))


def awaiting_sign_off(system: str, authority: Authority) -> list[RatingList]:
    """Returns the lists that neither this authority nor one above it has signed, newest first."""
    if not needs_sign_off(system):
        return []
    lists = RatingList.objects.filter(system=system).order_by("-date")
    return list(lists.exclude(pk__in=sign_offs_covering(authority).values("rating_list")))


@transaction.atomic
def sign_off(actor: Actor, system: str, day: date, authority: Authority) -> bool:
    """Makes an authority's part of a list public. Returns False if it had signed already."""
    actor.require(Permission.APPROVAL, system, authority.path)
    if not needs_sign_off(system):
        raise Refusal(text("This system's lists are public as soon as they are issued."))
    rating_list = RatingList.objects.filter(system=system, date=day).first()
    if rating_list is None:
        message = text("There is no list of %(system)s dated %(date)s.", system=system, date=day)
        raise Refusal(message)
    _sign_off, is_new = SignOff.objects.get_or_create(
        rating_list=rating_list,
        authority=authority,
        level=authority.level,
        defaults={"user": actor.user},
    )
    if is_new:
        audit.record(
            actor,
            "sign-off",
            text("Signed off the list of %(date)s.", date=day),
            subject=f"list:{system}:{day}",
            system=system,
            authority_path=authority.path,
        )
        raise_edition()
    return is_new
