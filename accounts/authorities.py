"""The tree of authorities: finding one from what someone typed, and adding those below the provinces."""

from collections import defaultdict

from django.db import transaction

from accounts.actors import Actor
from accounts.audit import record
from accounts.models import Authority
from accounts.regions import level_of, short_name, split_typed
from common.findings import Refusal, text

LONGEST_NAME = 40


class AuthorityTree:
    """Every authority, read once, so that a file of any length costs no query a row."""

    def __init__(self) -> None:
        self._children: defaultdict[int | None, list[Authority]] = defaultdict(list)
        self._found: dict[str, Authority] = {}
        for authority in Authority.objects.all():
            self._children[authority.parent_id].append(authority)

    def find(self, typed: str) -> Authority | None:
        if typed not in self._found:
            nearest, missing = self._descend(split_typed(typed))
            if missing:
                return None
            self._found[typed] = nearest
        return self._found[typed]

    def find_or_add(self, actor: Actor, typed: str) -> Authority:
        """Adds what is missing below a province. An unknown province is more likely a slip, so it is refused."""
        if found := self.find(typed):
            return found
        nearest, missing = self._descend(split_typed(typed))
        if not nearest.path:
            raise _unknown(typed)
        for name in missing:
            nearest = self._add(actor, nearest, name)
        return nearest

    def _descend(self, names: list[str]) -> tuple[Authority, list[str]]:
        """The lowest known authority on the way, and the names below it that are not known."""
        (nearest,) = self._children[None]
        for depth, name in enumerate(names):
            matches = _named(name, self._children[nearest.pk])
            if not matches and depth == 0:  # A city may be typed without its province.
                cities = [
                    city
                    for province in self._children[nearest.pk]
                    for city in self._children[province.pk]
                ]
                matches = _named(name, cities)
            if len(matches) > 1:
                choices = ", ".join(sorted(match.path for match in matches))
                raise Refusal(
                    text("“%(name)s” could be any of: %(choices)s.", name=name, choices=choices)
                )
            if not matches:
                return nearest, names[depth:]
            (nearest,) = matches
        return nearest, []

    @transaction.atomic
    def _add(self, actor: Actor, parent: Authority, name: str) -> Authority:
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


def find_authority(typed: str) -> Authority:
    if found := AuthorityTree().find(typed):
        return found
    raise _unknown(typed)


@transaction.atomic
def add_authority(actor: Actor, parent: Authority, name: str) -> Authority:
    """Directly below the national office it ranks as a province: the army, or an industry's association."""
    actor.require_officer(path=parent.path)
    tree = AuthorityTree()
    nearest, missing = tree._descend(split_typed(f"{parent.path}/{name}"))
    if not missing:
        raise Refusal(text("%(path)s is already there.", path=nearest))
    if nearest != parent or len(missing) > 1:
        raise Refusal(text("Give one name, without the authorities above it."))
    return tree._add(actor, parent, missing[0])


def _named(name: str, authorities: list[Authority]) -> list[Authority]:
    """`南山` and `南山区` are one place, but `伊宁市` and `伊宁县` are two."""
    names = [(each.path.rpartition("/")[2].casefold(), each) for each in authorities]
    typed = name.casefold()
    exact = [each for known, each in names if known == typed]
    return exact or [
        each for known, each in names if typed == short_name(known) or known == short_name(typed)
    ]


def _unknown(typed: str) -> Refusal:
    return Refusal(
        text(
            "No authority is known as “%(typed)s”. Start with the province, as in 广东/深圳, "
            "or have an officer add it on the Authorities page.",
            typed=typed,
        )
    )
