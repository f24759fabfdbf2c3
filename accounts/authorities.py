"""Finds an authority from what someone typed, and adds authorities to the tree."""

from collections import defaultdict
from typing import NamedTuple

from django.db import transaction

from accounts.actors import Actor
from accounts.audit import record
from accounts.models import Authority
from accounts.regions import level_of, short_name, split_typed_path
from common.findings import Refusal, text

LONGEST_NAME = 40


class PathLookup(NamedTuple):
    nearest: Authority  # The lowest known authority on the path.
    missing: list[str]  # The names below it, which are not known.


class AuthorityTree:
    """Every authority, read once, so that the rows of a file cost no queries."""

    def __init__(self) -> None:
        self._children: defaultdict[int | None, list[Authority]] = defaultdict(list)
        self._found: dict[str, Authority] = {}
        for authority in Authority.objects.all():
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
        names = split_typed_path(typed)
        (nearest,) = self._children[None]
        for depth, name in enumerate(names):
            matches = _matching(name, self._children[nearest.pk])
            if not matches and depth == 0:  # A city may be typed without its province.
                matches = _matching(name, self._grandchildren(nearest))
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
        if parent.level == Authority.Level.UNIT:
            raise Refusal(
                text("%(path)s is a unit, and nothing can be below a unit.", path=parent.path)
            )
        if len(name) > LONGEST_NAME or not name.isprintable():
            raise Refusal(
                text(
                    "An authority's name has at most %(most)s printable characters.",
                    most=LONGEST_NAME,
                )
            )
        path = f"{parent.path}/{name}".lstrip("/")
        authority, _ = Authority.objects.get_or_create(
            path=path, defaults={"level": level_of(path), "parent": parent}
        )
        self._children[parent.pk].append(authority)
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


def _matching(name: str, authorities: list[Authority]) -> list[Authority]:
    """Returns the authorities with that name, or failing that, with its longer or shorter form.

    `南山` and `南山区` are one place, but `伊宁市` and `伊宁县` are two.
    """
    typed = name.casefold()
    exact = []
    similar = []
    for authority in authorities:
        known = authority.path.split("/")[-1].casefold()
        if known == typed:
            exact.append(authority)
        elif typed == short_name(known) or known == short_name(typed):
            similar.append(authority)
    return exact or similar


def _unknown_authority(typed: str) -> Refusal:
    return Refusal(
        text(
            "No authority is known as “%(typed)s”. Start with the province, as in 广东/深圳, "
            "or have an officer add it on the Authorities page.",
            typed=typed,
        )
    )
