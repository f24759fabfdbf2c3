"""Renaming an authority, and confirming or changing its level."""

from django.db import transaction

from accounts import audit
from accounts.actors import Actor
from accounts.models import Authority
from accounts.places.authorities import AuthorityTree, check_name, lock_authority
from accounts.places.levels import levels_below, levels_down_to
from accounts.places.regions import split_typed_path
from common.findings import Refusal, Text, text
from publication.authorities.moving import move, outdate_public_copies, require_officer_above
from ratings.systems import lock_systems

LEVEL_NAMES = {
    "province": text("Province"),
    "city": text("City"),
    "county": text("County"),
    "unit": text("Unit"),
}


@transaction.atomic
def edit_authority(actor: Actor, authority: Authority, name: str, level: str) -> Authority:
    """Gives an authority a name and a level together, since the level makes the name public."""
    lock_systems()
    authority = lock_authority(authority)
    parent = require_officer_above(actor, authority)
    if name != authority.name:
        name = _checked_name(authority, parent, name)
    _check_level(authority, parent, level)

    summaries: dict[str, Text] = {}  # By action.
    path = parent.path_below(name)
    if path != authority.path:
        summaries["rename_authority"] = text(
            "Renamed the authority %(old)s to %(new)s", old=authority.path, new=path
        )
    if authority.awaits_level or level != authority.level:
        summaries["level_authority"] = text(
            "Set the level of %(path)s to “%(new)s” (it was “%(old)s”)",
            path=path,
            new=LEVEL_NAMES[level],
            old=text("Awaits a level") if authority.awaits_level else LEVEL_NAMES[authority.level],
        )
    if not summaries:
        return authority

    authority.level = level
    authority.awaits_level = False
    move(authority, parent, name)
    for action, summary in summaries.items():
        subject = f"authority:{authority.pk}"
        audit.record(actor, action, summary, subject=subject, authority_path=path)
    outdate_public_copies(authority)
    return authority


def _checked_name(authority: Authority, parent: Authority, name: str) -> str:
    """Returns the name as it is stored. Refuses one that would be read as another authority."""
    check_name(name)
    typed = parent.path_below(name)
    lookup = AuthorityTree().look_up(typed)
    if not lookup.missing and lookup.nearest not in (authority, parent):
        raise Refusal(
            text("%(path)s is or was another authority. Merge the two instead.", path=typed)
        )
    names = split_typed_path(typed)
    if len(names) != len(split_typed_path(parent.path)) + 1:
        raise Refusal(text("Give one name, without the authorities above it."))
    return names[-1]


def _check_level(authority: Authority, parent: Authority, level: str) -> None:
    if parent.awaits_level:
        raise Refusal(text("Confirm the level of %(path)s first.", path=parent.path))
    if level not in levels_below(parent):
        raise Refusal(text("Choose a level below that of %(path)s.", path=parent))
    public_children = authority.children.exclude(level=Authority.Level.UNIT)
    too_high = public_children.filter(level__in=levels_down_to(level)).first()
    if too_high:
        raise Refusal(text("Lower the level of %(path)s first.", path=too_high.path))
