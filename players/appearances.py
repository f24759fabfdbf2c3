"""Keeps what each approved event says of its players, as evidence of who later entrants are."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Case, SmallIntegerField, When

from common.db.bulk import insert_rows
from players.clubs.directory import spelling_ids
from players.clubs.spellings import names_a_club
from players.list_facts import log_edit
from players.matching.section_titles import earliest_birth_year
from players.merged import kept_ids, kept_ids_by_record
from players.models import Appearance, Player
from players.storing import lock_register

_COLUMNS = (
    "player_id",
    "other_name",
    "spelling_id",
    "event",
    "event_name",
    "start",
    "end",
    "earliest_birth_year",
)


class ApprovedEntrant(NamedTuple):
    """A player, with the name and club that the report gave."""

    player: Player
    name: str
    club: str


def record_appearances(
    event: int, entrants: Sequence[ApprovedEntrant], *, name: str, start: date, end: date
) -> None:
    """Stores the event's appearances, in place of any that an earlier version left."""
    forget_appearances(event)
    entrants = [entrant for entrant in entrants if not entrant.player.erased_on]
    ids = spelling_ids(each.club for each in entrants if names_a_club(each.club))
    bound = earliest_birth_year(name, start)
    shared = (event, name, start.isoformat(), end.isoformat(), bound)
    rows = []
    for entrant in entrants:
        other_name = "" if entrant.name == entrant.player.name else entrant.name
        rows.append((entrant.player.pk, other_name, ids.get(entrant.club), *shared))
    insert_rows(Appearance, _COLUMNS, rows)
    if bound:
        renew_birth_bounds([entrant.player.pk for entrant in entrants])


def forget_appearances(event: int) -> None:
    """Removes what an event said, since it may have been about the wrong players."""
    lock_register()
    appearances = Appearance.objects.filter(event=event)
    bounded = list(appearances.exclude(earliest_birth_year=None).values_list("player", flat=True))
    appearances.delete()
    if bounded:
        renew_birth_bounds(bounded)


def renew_birth_bounds(player_ids: Collection[int]) -> None:
    """Gives each player's kept record the tightest bound of all the records merged into it."""
    owners = kept_ids_by_record(kept_ids(player_ids).values())
    bounds = dict.fromkeys(owners.values(), 0)
    appearances = Appearance.objects.filter(player__among=owners).distinct()
    for player, year in appearances.values_list("player", "earliest_birth_year"):
        bounds[owners[player]] = max(bounds[owners[player]], year or 0)
    cases = [
        When(id__among=[player for player in bounds if bounds[player] == year], then=year)
        for year in set(bounds.values()) - {0}
    ]
    tightest = Case(*cases, default=None, output_field=SmallIntegerField())
    players = Player.objects.filter(id__among=bounds)
    old_bounds = players.filter(birth_year=None).values_list("id", "earliest_birth_year")
    log_edit(player for player, old in old_bounds if (old or 0) != bounds[player])
    players.update(earliest_birth_year=tightest)
