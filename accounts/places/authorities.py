"""Finds an authority from what someone typed, and adds authorities to the tree."""

from collections import defaultdict
from typing import NamedTuple

from django.db import transaction

from accounts.actors import Actor
from accounts.audit import record
from accounts.models import Authority
from accounts.places.divisions import divisions_at
from accounts.places.levels import guess_level, place_below
from accounts.places.regions import LONGEST_NAME, short_name, split_typed_path
from common.findings import Refusal, text


class PathLookup(NamedTuple):
    nearest: Authority  # The lowest known authority on the path.
    missing: list[str]  # The names below it, which are not known.


class AuthorityTree:
    """Every authority, read once, so that the rows of a file cost no queries."""

    def __init__(self) -> None:
        self._children: defaultdict[int | None, list[Authority]] = defaultdict(list)
        self._found: dict[str, Authority] = {}
        self._by_path: dict[str, Authority] = {}  # By former paths too.
        everything = Authority.with_former.order_by("pk").in_bulk()
        for authority in everything.values():
            if authority.became_id:
                self._by_path.setdefault(authority.path, everything[authority.became_id])
            else:
                self._by_path[authority.path] = authority
                self._children[authority.parent_id].append(authority)

    def find(self, typed: str) -> Authority | None:
        if typed not in self._found:
            lookup = self.look_up(typed)
            if lookup.missing:
                return None
            self._found[typed] = lookup.nearest
        return self._found[typed]

    def find_or_add(self, actor: Actor, typed: str) -> Authority:
        """Returns the authority, adding whatever is missing below its province.

        An unknown province is more likely a typing mistake, so it is refused.
        """
        found = self.find(typed)
        if found:
            return found
        lookup = self.look_up(typed)
        authority = lookup.nearest
        if not authority.path:
            raise _unknown_authority(typed)
        for name in lookup.missing:
            authority = self.add_child(actor, authority, name)
        return authority

    def look_up(self, typed: str) -> PathLookup:
        """Follows a typed path down the tree as far as it is known. Refuses an ambiguous name."""
        if typed in self._by_path:
            return PathLookup(self._by_path[typed], missing=[])
        names = split_typed_path(typed)
        (nearest,) = self._children[None]
        for depth, name in enumerate(names):
            exact = self._by_path.get(nearest.path_below(name))
            matches = [exact] if exact else matching(name, self._children[nearest.pk])
            if not matches and depth == 0:  # A city may be typed without its province.
                matches = matching(name, self._grandchildren(nearest))
            if len(matches) > 1:
                choices = ", ".join(sorted(match.path for match in matches))
                raise Refusal(
                    text("“%(name)s” could be any of: %(choices)s.", name=name, choices=choices)
                )
            if not matches:
                return PathLookup(nearest, missing=names[depth:])
            (nearest,) = matches
        return PathLookup(nearest, missing=[])

    @transaction.atomic
    def add_child(self, actor: Actor, parent: Authority, name: str) -> Authority:
        actor.require_officer(path=parent.path)
        # The lock keeps the parent from being renamed or hidden before its child is stored.
        parent = lock_authority(parent)
        if parent.level == Authority.Level.UNIT and not parent.awaits_level:
            raise Refusal(
                text("%(path)s is a unit, and nothing can be below a unit.", path=parent.path)
            )
        check_name(name)
        path = parent.path_below(name)
        authority = Authority.objects.filter(path=path).first()
        if not authority:
            authority = Authority(path=path)
            guess_level(authority, parent)
            place_below(authority, parent)
            authority.save()
            self._children[parent.pk].append(authority)
        self._by_path[path] = authority
        summary = text("Added the authority %(path)s", path=path)
        record(
            actor,
            "add_authority",
            summary,
            subject=f"authority:{authority.pk}",
            authority_path=path,
        )
        return authority

    def _grandchildren(self, authority: Authority) -> list[Authority]:
        found = []
        for child in self._children[authority.pk]:
            found += self._children[child.pk]
        return found


def lock_authority(authority: Authority) -> Authority:
    """Locks an authority until the transaction ends, and returns it as it is now."""
    locked = Authority.objects.select_for_update(no_key=True).filter(pk=authority.pk).first()
    if not locked:
        raise Refusal(text("%(path)s has been merged into another authority.", path=authority))
    return locked


def check_name(name: str) -> None:
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise Refusal(
            text(
                "An authority's name has at most %(most)s printable characters.", most=LONGEST_NAME
            )
        )


def find_authority(typed: str) -> Authority:
    """Returns the authority that someone typed, or refuses."""
    found = AuthorityTree().find(typed)
    if not found:
        raise _unknown_authority(typed)
    return found


@transaction.atomic
def add_authority(actor: Actor, parent: Authority, name: str) -> Authority:
    """Adds one authority below `parent`.

    Directly below the national office it ranks as a province, as the army does.
    """
    actor.require_officer(path=parent.path)
    tree = AuthorityTree()
    lookup = tree.look_up(f"{parent.path}/{name}")
    if not lookup.missing:
        raise Refusal(text("%(path)s is already there.", path=lookup.nearest))
    if lookup.nearest != parent or len(lookup.missing) > 1:
        raise Refusal(text("Give one name, without the authorities above it."))
    return tree.add_child(actor, parent, lookup.missing[0])


def matching(name: str, authorities: list[Authority]) -> list[Authority]:
    """Returns the authorities with that name, or failing that, with its longer or shorter form.

    `南山` and `南山区` are one place, but `伊宁市` and `伊宁县` are two.
    """
    typed = name.casefold()
    exact = []
    similar = []
    for authority in authorities:
        known = authority.name.casefold()
        if known == typed:
            exact.append(authority)
        elif typed == short_name(known) or known == short_name(typed):
            similar.append(authority)
    return exact or similar or [each for each in authorities if _is_also_called(each, name)]


def _is_also_called(authority: Authority, name: str) -> bool:
    """Says whether a name is another for the same official division, as 延边州 is for 延边."""
    return any(name in division.names for division in divisions_at(authority.path.split("/")))


def _unknown_authority(typed: str) -> Refusal:
    return Refusal(
        text(
            "No authority is known as “%(typed)s”. Start with the province, as in 广东/深圳, "
            "or have an officer add it on the Authorities page.",
            typed=typed,
        )
    )
