"""Finds the records that hold the numbers and outside IDs that a file gives for its entrants."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from django.db.models import Q

from players.facts.cells import LONGEST_OUTSIDE_ID
from players.matching.details import PersonDetails, bare_id
from players.merged import kept_records
from players.models import Player
from players.names import names_agree
from players.privacy.public import mask

IdField = Literal["number", "fide_id", "fmjd_id"]


class ClaimedId(NamedTuple):
    """A value that an entrant may have in one field of the register."""

    field: IdField
    value: str

    @classmethod
    def of(cls, field: IdField, value: str) -> "ClaimedId":
        """Leading zeros count in the federation's number, which is text, but not in other IDs."""
        return cls(field, value if field == "number" else bare_id(value))

    def spellings(self) -> set[str]:
        """Returns the ways in which the register may hold the value."""
        if self.field == "number":
            return {self.value}
        return {self.value.zfill(width) for width in range(1, LONGEST_OUTSIDE_ID + 1)}


class IdHolder(NamedTuple):
    record: Player
    kept: Player  # The same record, unless it was merged.

    def answers_to(self, name: str, claim: ClaimedId) -> bool:
        """Says whether the name agrees. Beside a number, so does the mask that lists give."""
        if claim.field == "number" and name == mask(self.kept.name):
            return True
        return names_agree(name, self.record.name) or names_agree(name, self.kept.name)


Holders = dict[ClaimedId, list[IdHolder]]


def stated_ids(entrant: PersonDetails) -> list[ClaimedId]:
    """Returns the entrant's IDs, each as the kind that the file says it is."""
    values: dict[IdField, str | None] = {
        "number": entrant.id,
        "fide_id": entrant.fide_id,
        "fmjd_id": entrant.fmjd_id,
    }
    return [ClaimedId.of(field, value) for field, value in values.items() if value]


def possible_ids(entrant: PersonDetails) -> list[ClaimedId]:
    """Returns the stated IDs, and then guesses: a TRF's one ID column may hold any of the three."""
    claims = stated_ids(entrant)
    if entrant.fide_id:
        claims.append(ClaimedId("number", entrant.fide_id))
        claims.append(ClaimedId.of("fmjd_id", entrant.fide_id))
    return claims


def find_holders(entrants: Sequence[PersonDetails]) -> Holders:
    """Returns the records that hold each of the entrants' possible IDs."""
    values_by_field: dict[IdField, set[str]] = defaultdict(set)
    for entrant in entrants:
        for claim in possible_ids(entrant):
            values_by_field[claim.field].update(claim.spellings())
    if not values_by_field:
        return {}
    holds_any = Q()
    for field, values in values_by_field.items():
        holds_any |= Q(**{f"{field}__among": list(values)})
    players = list(Player.objects.filter(holds_any).select_related("home"))
    kept = kept_records(players)
    holders = defaultdict(list)
    for player in players:
        holder = IdHolder(record=player, kept=kept.get(player.pk, player))
        for field in values_by_field:
            holders[ClaimedId.of(field, getattr(player, field))].append(holder)
    return holders
