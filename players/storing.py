"""Writes to the register in bulk, with its search index and history. Callers hold its lock."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec
from django.db import connection
from django.db.models import Max
from django.utils import timezone

from accounts.actors import Actor
from common.db.bulk import insert_rows, refresh_statistics, update_rows
from players.clubs.history import record_clubs
from players.list_facts import LIST_FACTS, log_edit, log_new_players
from players.models import Change, Move, Numbering, Player, SearchKey
from players.moves import record_moves
from players.new_player import PlayerRecord
from players.search.index import add_to_index, renew_in_index

EDITABLE_FACTS = (
    "name",
    "sex",
    "birth",
    "home_id",
    "title",
    "consent",
    "fide_id",
    "fmjd_id",
    "fmjd_100",
    "fmjd_64",
    "national_rating",
    "registrations",
)

# The columns whose values the database driver takes as they are.
_PLAIN_COLUMNS = (
    "name",
    "sex",
    "birth_year",
    "home_id",
    "title",
    "fide_id",
    "fmjd_id",
    "fmjd_100",
    "fmjd_64",
    "national_rating",
)
_FACT_COLUMNS = (*_PLAIN_COLUMNS, "birth_date", "consent", "registrations")
_plain_values = attrgetter(*_PLAIN_COLUMNS)


class OldAndNew(NamedTuple):
    """One fact's two values. `Change.facts` stores it as a pair, in this order."""

    old: Any
    new: Any


Changes = dict[str, OldAndNew]


class EditedPlayer(NamedTuple):
    player: Player
    changes: Changes


def lock_register() -> Numbering:
    """Holds other writers off until the transaction ends. Take a system's lock first, if any."""
    numbering, _created = Numbering.objects.select_for_update().get_or_create(pk=1)
    return numbering


def insert_players(players: Sequence[Player]) -> None:
    """Stores new records, giving each its `pk` and, if it has none, its `number`."""
    unnumbered = [player for player in players if not player.number]
    numbers = take_numbers(len(unnumbered), given=(player.number for player in players))
    for player, number in zip(unnumbered, numbers, strict=True):
        player.number = number
    insert_records(players)
    add_to_index(players)
    note_new_players(len(players))


def take_numbers(count: int, given: Iterable[str]) -> list[str]:
    """Returns the next free numbers, passing over the register's and those just `given`."""
    if not count:
        return []
    numbering = lock_register()
    reserved = set(given)
    free: list[str] = []
    while len(free) < count:
        first = numbering.last + 1
        numbering.last += count - len(free)
        offered = [str(number) for number in range(first, numbering.last + 1)]
        taken = set(Player.objects.filter(number__among=offered).values_list("number", flat=True))
        free += [number for number in offered if number not in taken and number not in reserved]
    numbering.save()
    return free


def insert_records(players: Sequence[PlayerRecord]) -> None:
    """Stores numbered records and their clubs, and gives each its `pk`. It indexes nobody."""
    last_id = Player.objects.aggregate(last=Max("id"))["last"] or 0
    insert_rows(Player, (*_FACT_COLUMNS, "number"), map(_facts_and_number, players))
    stored = Player.objects.filter(id__gt=last_id).order_by("id").values_list("id", flat=True)
    for player, key in zip(players, stored, strict=True):  # Keys rise in the order of insertion.
        player.id = key
        if isinstance(player, Player):
            player._state.adding = False
    record_clubs({player.id: player.club for player in players if player.id and player.club})


def note_new_players(count: int) -> None:
    """Tells the lists' arrays and the query planner that the register has grown."""
    log_new_players()
    refresh_statistics(count, Player, SearchKey)


def apply_facts(player: Player, facts: dict[str, Any]) -> Changes:
    """Changes the record in memory only, and returns what was different."""
    changes = {}
    for fact, new in facts.items():
        old = getattr(player, fact)
        if old != new:
            changes[fact] = OldAndNew(old, new)
            setattr(player, fact, new)
    return changes


def update_players(actor: Actor, edits: Sequence[EditedPlayer], reason: str) -> None:
    """Stores records that `apply_facts` has changed."""
    if not edits:
        return
    rows = (_facts_and_number(edit.player) for edit in edits)
    update_rows(Player, _FACT_COLUMNS, ["number"], rows)
    _add_to_history(actor, edits, reason)
    log_edit(edit.player.pk for edit in edits if not LIST_FACTS.isdisjoint(edit.changes))
    record_moves([_move_in(edit) for edit in edits if "home_id" in edit.changes])
    renew_in_index([edit.player for edit in edits if "name" in edit.changes])


def _move_in(edit: EditedPlayer) -> Move:
    home = edit.changes["home_id"]
    return Move(player_id=edit.player.pk, old_home_id=home.old, new_home_id=home.new)


def _add_to_history(actor: Actor, edits: Sequence[EditedPlayer], reason: str) -> None:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    user_id = actor.user.pk if actor.user else None
    rows = ((edit.player.pk, now, user_id, reason, _as_json(edit.changes)) for edit in edits)
    insert_rows(Change, ("player_id", "at", "user_id", "reason", "facts"), rows)


def _facts_and_number(player: PlayerRecord) -> tuple[Any, ...]:
    """Returns the values of `_FACT_COLUMNS` as the driver takes them, and then the number."""
    birth_date = player.birth_date
    return (
        *_plain_values(player),
        birth_date.isoformat() if birth_date else None,
        str(player.consent),
        _as_json(player.registrations),
        player.number,
    )


def _as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
