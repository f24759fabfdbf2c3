"""The steps that editing and merging an authority share."""

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.models import Authority, Permission
from accounts.places.authorities import lock_authority
from accounts.places.levels import guess_level, levels_below, place_below
from accounts.places.regions import PROVINCES
from common.findings import Refusal, text
from players.edition import current_edition, raise_edition


def may_change_authorities(actor: Actor) -> bool:
    """Needs two permissions, since a level decides both what is private and who may publish."""
    return actor.holds(Permission.REGISTER) and actor.holds(Permission.APPROVAL)


def may_change(actor: Actor, authority: Authority) -> bool:
    """Says whether the actor is an officer above the authority, so that none promotes their own."""
    if authority.parent is None or authority.path in PROVINCES:
        return False
    return may_change_authorities(actor) and actor.covers(authority.parent.path)


def require_officer_above(actor: Actor, authority: Authority) -> Authority:
    """Refuses an actor who may not change the authority. Returns its parent."""
    if authority.parent is None or not may_change(actor, authority):
        raise PermissionDenied(
            _("This needs an officer of a higher authority who keeps the register and approves.")
        )
    return authority.parent


def move(authority: Authority, parent: Authority, name: str) -> None:
    """Saves an authority under this parent and name, and brings along those below it."""
    path = parent.path_below(name)
    if path != authority.path:
        _require_free(path, authority)
        Authority.with_former.create(path=authority.path, level=authority.level, became=authority)
        authority.path = path
    if authority.awaits_level or authority.level not in levels_below(parent):
        guess_level(authority, parent)
    place_below(authority, parent)
    authority.save()
    for child in authority.children.all():
        move(lock_authority(child), authority, child.name)


def outdate_public_copies(authority: Authority) -> None:
    """Raises the edition, and marks the authority with it for the lists that are kept in memory."""
    raise_edition()
    Authority.objects.filter(pk=authority.pk).update(edition=current_edition())


def _require_free(path: str, authority: Authority) -> None:
    """Refuses another authority's path, even a former one: stored reports still use that."""
    holders = Authority.with_former.filter(path=path).exclude(became=authority)
    if holders.exists():
        raise Refusal(
            text("%(path)s is or was another authority. Merge the two instead.", path=path)
        )
