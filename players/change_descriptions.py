"""Puts the changes to a record into words."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from accounts.models import Authority
from players.models import Player


class DescribedChange(NamedTuple):
    label: object
    old: object
    new: object


def describe_edits(edits: Sequence[Mapping[str, Sequence[Any]]]) -> list[list[DescribedChange]]:
    """Describes each edit, given as the old and new value of every fact that it changed."""
    home_ids = {pk for changes in edits for pk in changes.get("home_id", ())}
    homes = Authority.with_former.in_bulk(home_ids)
    return [_describe_edit(changes, homes) for changes in edits]


def _describe_edit(
    changes: Mapping[str, Sequence[Any]], homes: dict[int, Authority]
) -> list[DescribedChange]:
    return [
        DescribedChange(
            label=_label(fact),
            old=_describe_value(fact, old, homes),
            new=_describe_value(fact, new, homes),
        )
        for fact, (old, new) in changes.items()
    ]


def _label(fact: str) -> object:
    if fact == "birth":
        return _("Birth date or year")
    if fact == "club":
        return _("School or club")
    return getattr(Player, fact).field.verbose_name


def _describe_value(fact: str, value: Any, homes: dict[int, Authority]) -> object:
    match fact:
        case "home_id":
            return homes.get(value)
        case "sex":
            return Player.Sex(value).label
        case "consent":
            return Player.Consent(value).label
        case "registrations":
            return "; ".join(f"{first or '…'} ~ {last or '…'}" for first, last in value)
    return value
