"""Reading and writing stored lists."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import date
from functools import lru_cache
from typing import Any

import msgspec
from django.db.models import Exists, OuterRef, QuerySet

from common.db.bulk import fetch_rows, insert_rows, refresh_statistics
from rating_engine.values import NO_MEMORY, Entries, Memory, PlayerEntry, Working
from ratings.models import ListEntry, RatingList, Revision
from ratings.storage.tally import PRINTED, Changes, Tally, printed

FIGURES = PlayerEntry._fields
STATUS, PLAYER, LAYER = 0, len(FIGURES), len(FIGURES) + 1  # Places in a row of `read_rows`.
_encode = msgspec.json.Encoder().encode
_decode_working = msgspec.json.Decoder(Working).decode
_decode_memory = lru_cache(maxsize=4096)(msgspec.json.Decoder(Memory).decode)


def find_revision(
    system: str, day: date | None = None, number: int | None = None
) -> Revision | None:
    """By default the latest list, in its latest revision."""
    found = Revision.objects.filter(rating_list__system=system).select_related("rating_list")
    if day is not None:
        found = found.filter(rating_list__date=day)
    if number is not None:
        found = found.filter(number=number)
    return found.order_by("-rating_list__date", "-layer").first()


def numbered_revisions(rating_list: RatingList) -> list[Revision]:
    """The layer that each revision began with, oldest first."""
    revisions = {
        each.number: each for each in rating_list.revisions.defer("counts").order_by("-layer")
    }
    return list(reversed(revisions.values()))


def entries(revision: Revision) -> QuerySet[ListEntry]:
    """The rows that a revision prints: active, inactive, and removed by this list."""
    rows = ListEntry.objects.filter(rating_list=revision.rating_list_id, status__in=PRINTED)
    if revision.layer == 1:
        return rows.filter(layer=1)
    later = ListEntry.objects.filter(
        rating_list=revision.rating_list_id,
        player=OuterRef("player"),
        layer__gt=OuterRef("layer"),
        layer__lte=revision.layer,
    )
    return rows.filter(~Exists(later.filter(layer__gt=1)), layer__lte=revision.layer)


def ranks(revision: Revision) -> dict[int, int]:
    """G16: the rank that goes with each rating among active players."""
    ranked, ahead = {}, 0
    for rating, count in revision.counts:
        ranked[rating] = ahead + 1
        ahead += count
    return ranked


def standing_from(row: tuple[Any, ...]) -> PlayerEntry:
    """From the columns named in `FIGURES`."""
    memory = _decode_memory(row[7]) if row[7] else NO_MEMORY
    return tuple.__new__(
        PlayerEntry, (*row[:7], memory, _decode_working(row[8]) if row[8] else None)
    )


def stored_form(standing: PlayerEntry) -> tuple[Any, ...]:
    memory, working = standing[7:]
    return (
        *standing[:7],
        "" if memory == NO_MEMORY else _encode(memory).decode(),
        _encode(working).decode() if working else "",
    )


def read_rows(
    rating_list: RatingList, players: Collection[int] | None = None, **filters: int
) -> list[tuple[Any, ...]]:
    """Rows of `FIGURES` followed by the player and the layer."""
    rows = ListEntry.objects.filter(rating_list=rating_list, **filters)
    if players is not None:
        rows = rows.filter(player__among=players)
    return fetch_rows(rows.values_list(*FIGURES, "player", "layer"))


def read_standings(
    rating_list: RatingList | None, players: Collection[int] | None = None, layer: int | None = None
) -> dict[int, PlayerEntry]:
    """A list as it stands now, or at an earlier layer; whole, or for some players."""
    if rating_list is None or (players is not None and not players):
        return {}
    rows = read_rows(rating_list, players, **({} if layer is None else {"layer__lte": layer}))
    standings = {row[PLAYER]: standing_from(row) for row in rows if row[LAYER] == 1}
    for row in sorted((row for row in rows if row[LAYER] > 1), key=lambda row: row[LAYER]):
        if row[STATUS] == ListEntry.ABSENT:
            standings.pop(row[PLAYER], None)
        else:
            standings[row[PLAYER]] = standing_from(row)
    return standings


def standings_of(player: int, lists: Iterable[RatingList]) -> dict[RatingList, PlayerEntry]:
    """One player on each of `lists` that has him, in the order given."""
    by_key = {each.pk: each for each in lists}
    rows = ListEntry.objects.filter(rating_list__among=by_key, player=player).order_by("layer")
    latest = {row[-1]: row for row in rows.values_list(*FIGURES, "rating_list")} if by_key else {}
    return {
        each: standing_from(latest[key])
        for key, each in by_key.items()
        if key in latest and latest[key][STATUS] != ListEntry.ABSENT
    }


def differences(old: Entries, new: Entries) -> Changes:
    changes: Changes = {
        player: (before, after)
        for player, after in new.items()
        if (before := old.get(player)) is not after and before != after
    }
    changes.update({player: (old[player], None) for player in old.keys() - new.keys()})
    return changes


def changes_in(revision: Revision) -> Changes:
    """The printed entries that a revision's own layer changed, before and after."""
    players = [
        row[PLAYER] for row in read_rows(revision.rating_list, layer=revision.layer, layer__gt=1)
    ]
    before, after = (
        read_standings(revision.rating_list, players, revision.layer - step) for step in (1, 0)
    )
    return printed(differences(before, after))


def latest_revision(rating_list: RatingList) -> Revision:
    return rating_list.revisions.latest("layer")


def write_list(
    rating_list: RatingList, standings: Entries, before: RatingList | None, previous: Entries
) -> Revision:
    """`previous` is all of the list `before`."""
    tally = Tally.of(latest_revision(before)) if before else Tally()
    tally.apply(printed(differences(previous, standings)))
    return _write_layer(rating_list, 1, 1, tally, standings)


def revise_list(rating_list: RatingList, changes: Changes) -> Revision | None:
    """Stores the changed entries. Returns the new revision, unless no printed figure changed."""
    if not changes:
        return None
    last, visible = latest_revision(rating_list), printed(changes)
    tally = Tally.of(last)
    tally.apply(visible)
    absent = PlayerEntry(ListEntry.ABSENT, None, 0, rating_list.date)
    standings = {player: after or absent for player, (_, after) in changes.items()}
    revision = _write_layer(
        rating_list, last.layer + 1, last.number + bool(visible), tally, standings
    )
    return revision if visible else None


def _write_layer(
    rating_list: RatingList, layer: int, number: int, tally: Tally, standings: Entries
) -> Revision:
    insert_rows(
        ListEntry,
        ("rating_list_id", "player_id", "layer", *FIGURES),
        _rows(rating_list.pk, layer, standings),
    )
    refresh_statistics(len(standings), ListEntry)
    return Revision.objects.create(
        rating_list=rating_list, layer=layer, number=number, **tally.as_fields()
    )


def _rows(key: int, layer: int, standings: Mapping[int, PlayerEntry]) -> Iterator[tuple[Any, ...]]:
    for player in sorted(standings):
        yield (key, player, layer, *stored_form(standings[player]))
