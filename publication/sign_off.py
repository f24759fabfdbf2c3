"""Who publishes which part of a list whose system has bands (rules L5)."""

from collections.abc import Iterable
from datetime import date

from django.db import transaction

from accounts import audit
from accounts.actors import Actor
from accounts.models import Authority
from common.findings import Refusal, text
from players.edition import raise_edition
from publication.models import SignOff
from rating_engine import RULEBOOKS
from ratings.models import RatingList

NO_CEILING = 9999


def ceiling_of(system: str, authority: Authority) -> int:
    return RULEBOOKS[system].ceilings.get(authority.level, NO_CEILING)


def paths_up_from(path: str) -> list[str]:
    parts = path.split("/") if path else []
    return ["/".join(parts[:length]) for length in range(len(parts), -1, -1)]


class Publicity:
    """Which figures of one list are public.

    Ceilings rise up the tree, so an entry is public just if some authority at or above its player's home has signed
    and has a ceiling that reaches its rating.
    """

    def __init__(self, ceilings: dict[str, int]) -> None:
        self.ceilings = ceilings  # By the path of each authority that has signed.

    @property
    def is_whole(self) -> bool:
        return "" in self.ceilings

    def limit(self, home_path: str) -> int:
        """The highest public rating for a player with this home; 0 if there is none."""
        return max(self.ceilings.get(path, 0) for path in paths_up_from(home_path))

    def shows(self, home_path: str, rating: int | None) -> bool:
        return self.is_whole or (rating is not None and rating <= self.limit(home_path))


def publicity_of(lists: Iterable[RatingList]) -> dict[RatingList, Publicity]:
    """One query for all of them, and none for a system without bands."""
    found = {
        each: Publicity({} if RULEBOOKS[each.system].ceilings else {"": NO_CEILING})
        for each in lists
    }
    if banded := {each.pk: each for each, publicity in found.items() if not publicity.is_whole}:
        for signed in SignOff.objects.filter(rating_list__among=banded).select_related("authority"):
            rating_list = banded[signed.rating_list_id]
            found[rating_list].ceilings[signed.authority.path] = ceiling_of(
                rating_list.system, signed.authority
            )
    return found


def awaiting_sign_off(system: str, authority: Authority) -> list[RatingList]:
    """The lists that neither this authority nor one above it has signed, newest first."""
    if not RULEBOOKS[system].ceilings:
        return []
    lists = RatingList.objects.filter(system=system).order_by("-date")
    return list(lists.exclude(sign_offs__authority__path__in=paths_up_from(authority.path)))


@transaction.atomic
def sign_off(actor: Actor, system: str, day: date, authority: Authority) -> bool:
    """Returns False if it was signed already."""
    actor.require_officer(system, authority.path)
    if not RULEBOOKS[system].ceilings:
        raise Refusal(text("This system's lists are public as soon as they are issued."))
    if not (rating_list := RatingList.objects.filter(system=system, date=day).first()):
        raise Refusal(
            text("There is no list of %(system)s dated %(date)s.", system=system, date=day)
        )
    _, is_new = SignOff.objects.get_or_create(
        rating_list=rating_list, authority=authority, defaults={"user": actor.user}
    )
    if is_new:
        summary = text("Signed off the list of %(date)s.", date=day)
        where = {
            "subject": f"list:{system}:{day}",
            "system": system,
            "authority_path": authority.path,
        }
        audit.record(actor, "sign-off", summary, **where)
        raise_edition()
    return is_new
