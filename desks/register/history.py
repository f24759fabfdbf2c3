"""A record's changes, in words."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from accounts.models import Authority
from desks.register.forms import FactsForm
from players.models import Player
from players.storing import Changes


class Difference(NamedTuple):
    label: object
    old: object
    new: object


def in_words(all_changes: Iterable[Changes]) -> Iterator[list[Difference]]:
    all_changes = list(all_changes)
    homes = Authority.objects.in_bulk(
        {pk for changes in all_changes for pk in changes.get("home_id", ())}
    )
    shown: dict[str, Any] = {
        "home_id": homes.get,
        "sex": lambda sex: Player.Sex(sex).label,
        "consent": lambda consent: Player.Consent(consent).label,
        "registrations": lambda periods: "; ".join(
            f"{first or '…'} ~ {last or '…'}" for first, last in periods
        ),
    }
    labels = {fact: field.label for fact, field in FactsForm.base_fields.items()}
    labels["registrations"] = _("Registration periods")
    for changes in all_changes:
        yield [
            Difference(labels[fact], *map(shown.get(fact, _same), pair))
            for fact, pair in changes.items()
        ]


def _same(value: object) -> object:
    return value
