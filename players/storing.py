"""Writing to the register in bulk, with its search index and history. Callers hold `lock_register`."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.db import connection
from django.db.models import Max
from django.utils import timezone

from accounts.actors import Actor
from common.db.bulk import insert_rows, refresh_statistics
from players.models import Change, Numbering, Player, SearchKey
from players.search.index import add_to_index, renew_in_index

FACTS = (
    "name", "sex", "birth", "home_id", "title", "consent", "fide_id", "fmjd_id", "fmjd_100", "fmjd_64",
    "national_rating", "registrations",
)  # fmt: skip
_COLUMNS = (
    "name", "sex", "birth_year", "birth_date", "home_id", "title", "consent", "fide_id", "fmjd_id", "fmjd_100",
    "fmjd_64", "national_rating", "registrations", "number",
)  # fmt: skip

Changes = dict[str, tuple[Any, Any]]  # Each fact's old and new value.


def lock_register() -> Numbering:
    """Holds other writers off until the transaction ends. Take it after a system's lock, never before."""
    return Numbering.objects.select_for_update().get_or_create(pk=1)[0]


def assign_numbers(players: Sequence[Player]) -> None:
    """Numbers those who have none, passing over any that an import has taken."""
    waiting = [player for player in players if not player.number]
    if not waiting:
        return
    numbering = lock_register()
    given = {player.number for player in players}
    free: list[str] = []
    while len(free) < len(waiting):
        first, numbering.last = numbering.last + 1, numbering.last + len(waiting) - len(free)
        offered = list(map(str, range(first, numbering.last + 1)))
        taken = set(Player.objects.filter(number__among=offered).values_list("number", flat=True))
        free += [number for number in offered if number not in taken and number not in given]
    numbering.save()
    for player, number in zip(waiting, free, strict=True):
        player.number = number


def insert_players(players: Sequence[Player]) -> None:
    """Gives each its `number`, if it has none, and its `pk`."""
    assign_numbers(players)
    last = Player.objects.aggregate(last=Max("id"))["last"] or 0
    insert_rows(Player, _COLUMNS, map(_row, players))
    ids = dict(Player.objects.filter(id__gt=last).values_list("number", "id"))
    for player in players:
        player.id = ids[player.number]
        player._state.adding = False
    add_to_index(players)
    refresh_statistics(len(players), Player, SearchKey)


def apply_facts(player: Player, facts: dict[str, Any]) -> Changes:
    """Changes the record in memory only, and says what was different."""
    changes = {
        fact: (getattr(player, fact), new)
        for fact, new in facts.items()
        if getattr(player, fact) != new
    }
    for fact, (_old, new) in changes.items():
        setattr(player, fact, new)
    return changes


def update_players(actor: Actor, changed: Sequence[tuple[Player, Changes]], reason: str) -> None:
    if not changed:
        return
    settings = ", ".join(f"{column} = %s" for column in _COLUMNS[:-1])
    with connection.cursor() as cursor:
        statement = f"UPDATE {Player._meta.db_table} SET {settings} WHERE number = %s"
        cursor.executemany(statement, [_row(player) for player, _changes in changed])
    now, user_id = (
        connection.ops.adapt_datetimefield_value(timezone.now()),
        actor.user.pk if actor.user else None,
    )
    history = ((player.pk, now, user_id, reason, _json(changes)) for player, changes in changed)
    insert_rows(Change, ("player_id", "at", "user_id", "reason", "facts"), history)
    renew_in_index([player for player, changes in changed if "name" in changes])


def _row(p: Player) -> tuple[Any, ...]:
    born = p.birth_date.isoformat() if p.birth_date else None
    return (
        p.name, p.sex, p.birth_year, born, p.home_id, p.title, str(p.consent), p.fide_id, p.fmjd_id, p.fmjd_100,
        p.fmjd_64, p.national_rating, _json(p.registrations), p.number,
    )  # fmt: skip


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
