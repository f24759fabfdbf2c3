"""Reading and writing stored lists.

A list is stored in layers. The first has every entry, and each correction adds a layer with only
the entries that it changed. `entries_in_force` is the one place that puts the layers together.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import date
from functools import lru_cache
from operator import itemgetter
from typing import Any

import msgspec
from django.db.models import Exists, OuterRef, QuerySet

from common.db.bulk import fetch_rows, insert_rows, refresh_statistics
from players.moves import last_move
from players.suspensions import suspended_on
from rating_engine.values import ACTIVE, NO_MEMORY, Entries, Memory, PlayerEntry, Working
from ratings.models import ListEntry, RatingList, Revision
from ratings.storage.tally import (
    LISTED_STATUSES,
    EntryChanges,
    Tally,
    rank_ratings,
    visible_changes,
)

FIRST_LAYER = 1

# The fields of a `PlayerEntry`, in the order of `_encode_entry` and `decode_entry`.
_ENTRY_COLUMNS = (
    "status",
    "rating",
    "games",
    "last_played",
    "female",
    "previous",
    "rule",
    "memory",
    "working",
)

# A `ListEntry` as the database driver gives it. Model instances are too slow for a whole list.
StoredRow = tuple[Any, ...]
_ROW_COLUMNS = ("player", *_ENTRY_COLUMNS)
player_of = itemgetter(_ROW_COLUMNS.index("player"))


def find_revision(
    system: str, day: date | None = None, number: int | None = None
) -> Revision | None:
    """Returns a revision of a list: by default the latest revision of the latest list."""
    found = Revision.objects.filter(rating_list__system=system).select_related("rating_list")
    if day is not None:
        found = found.filter(rating_list__date=day)
    if number is not None:
        found = found.filter(number=number)
    return found.order_by("-rating_list__date", "-layer").first()


def latest_revision(rating_list: RatingList) -> Revision:
    return rating_list.revisions.latest("layer")


def numbered_revisions(rating_list: RatingList) -> dict[int, Revision]:
    """Returns the layer that began each revision, by its number, oldest first."""
    revisions: dict[int, Revision] = {}
    for revision in rating_list.revisions.defer("counts").order_by("layer"):
        revisions.setdefault(revision.number, revision)
    return revisions


def ranks_by_rating(revision: Revision) -> dict[int, int]:
    """Returns the rank that goes with each rating among a revision's ranked players."""
    return rank_ratings(Counter(dict(revision.counts)) - Counter(revision.unranked.values()))


def entries_in_force(layer: int | None = None) -> QuerySet[ListEntry]:
    """Returns each player's newest entry on each list, ignoring any layers after `layer`."""
    stored = ListEntry.objects.all()
    if layer is not None:
        stored = stored.filter(layer__lte=layer)
    present = stored.filter(layer__gte=FIRST_LAYER).exclude(status=ListEntry.ABSENT)
    if layer == FIRST_LAYER:
        return present
    # The first filter changes no result. It lets the database use the index of revised entries.
    replacements = stored.filter(layer__gt=FIRST_LAYER).filter(
        rating_list=OuterRef("rating_list"),
        player=OuterRef("player"),
        layer__gt=OuterRef("layer"),
    )
    return present.filter(~Exists(replacements))


def listed_entries(revision: Revision) -> QuerySet[ListEntry]:
    """Returns the entries that a revision shows: active, inactive, and removed by this list."""
    return entries_in_force(revision.layer).filter(
        rating_list=revision.rating_list_id, status__in=LISTED_STATUSES
    )


def read_rows(
    rating_list: RatingList, players: Collection[int] | None = None, layer: int | None = None
) -> list[StoredRow]:
    """Returns a list's entries in force, not yet decoded."""
    found = entries_in_force(layer).filter(rating_list=rating_list)
    if players is not None:
        found = found.filter(player__among=players)
    return fetch_rows(found.values_list(*_ROW_COLUMNS))


def read_entries(
    rating_list: RatingList | None, players: Collection[int] | None = None, layer: int | None = None
) -> dict[int, PlayerEntry]:
    """Returns a list's entries by player: all or some, as they are now or at an earlier layer."""
    if rating_list is None or (players is not None and not players):
        return {}
    return {player_of(row): decode_entry(row) for row in read_rows(rating_list, players, layer)}


def read_player_entries(player: int, lists: Iterable[RatingList]) -> dict[RatingList, PlayerEntry]:
    """Returns a player's entry on each of the lists that has one, in the order given."""
    lists_by_id = {rating_list.pk: rating_list for rating_list in lists}
    if not lists_by_id:
        return {}
    found = entries_in_force().filter(rating_list__among=lists_by_id, player=player)
    rows = {list_id: row for list_id, *row in found.values_list("rating_list", *_ROW_COLUMNS)}
    return {
        rating_list: decode_entry(tuple(rows[list_id]))
        for list_id, rating_list in lists_by_id.items()
        if list_id in rows
    }


def revised_players(rating_list: RatingList) -> dict[int, list[int]]:
    """Returns the players who have an entry in each layer after the first."""
    revised = ListEntry.objects.filter(rating_list=rating_list, layer__gt=FIRST_LAYER)
    players_by_layer: dict[int, list[int]] = {}
    for layer, player in revised.values_list("layer", "player"):
        players_by_layer.setdefault(layer, []).append(player)
    return players_by_layer


def changes_between(old: Entries, new: Entries) -> EntryChanges:
    """Returns the entries that were added, changed or taken away between two lists."""
    changes: EntryChanges = {}
    for player, after in new.items():
        before = old.get(player)
        if before is not after and before != after:  # Most entries are the very same object.
            changes[player] = (before, after)
    for player in old.keys() - new.keys():
        changes[player] = (old[player], None)
    return changes


def changes_in(revision: Revision) -> EntryChanges:
    """Returns the changes that a revision's own layer made to what the list shows."""
    rating_list = revision.rating_list
    in_layer = ListEntry.objects.filter(rating_list=rating_list, layer=revision.layer)
    players = list(in_layer.filter(layer__gt=FIRST_LAYER).values_list("player", flat=True))
    before = read_entries(rating_list, players, revision.layer - 1)
    after = read_entries(rating_list, players, revision.layer)
    return visible_changes(changes_between(before, after))


def changes_by_revision(
    players: Collection[int], lists: QuerySet[RatingList]
) -> dict[Revision, EntryChanges]:
    """Returns what each revision of these lists changed of what they show of these players."""
    later = Revision.objects.filter(rating_list__in=lists, number__gt=1).defer("counts")
    revisions: dict[int, dict[int, Revision]] = defaultdict(dict)  # By list, and then by layer.
    for revision in later.select_related("rating_list"):
        revisions[revision.rating_list_id][revision.layer] = revision
    if not revisions:
        return {}

    stored = ListEntry.objects.filter(rating_list__among=revisions, player__among=players)
    rows = stored.order_by("layer").values_list("rating_list", "layer", *_ROW_COLUMNS)
    in_force: dict[int, dict[int, PlayerEntry]] = defaultdict(dict)  # By list, and then by player.
    changes: dict[Revision, EntryChanges] = {}
    for list_id, layer, *row in rows:
        player = player_of(row)
        entry = decode_entry(tuple(row))
        visible = visible_changes({player: (in_force[list_id].get(player), entry)})
        if visible and layer > FIRST_LAYER:
            changes.setdefault(revisions[list_id][layer], {}).update(visible)
        in_force[list_id][player] = entry
    return changes


def create_list(system: str, day: date, is_opening: bool = False) -> RatingList:
    """Stores a list that has no entries yet. It keeps the homes that players have now (G21)."""
    return RatingList.objects.create(
        system=system, date=day, is_opening=is_opening, last_move=last_move()
    )


def write_list(
    rating_list: RatingList, new_entries: Entries, before: RatingList | None, previous: Entries
) -> Revision:
    """Stores a new list. `before` is the list before it, and `previous` is all of its entries."""
    tally = Tally.of(latest_revision(before)) if before else Tally()
    tally.apply(changes_between(previous, new_entries))
    unranked = unranked_among(new_entries, rating_list.date)
    return _write_layer(rating_list, new_entries, tally, unranked, layer=FIRST_LAYER, number=1)


def revise_list(rating_list: RatingList, changes: EntryChanges) -> Revision | None:
    """Stores changed entries as a layer. Returns the new revision, unless no figure changed."""
    if not changes:
        return None
    last = latest_revision(rating_list)
    visible = visible_changes(changes)
    tally = Tally.of(last)
    tally.apply(visible)

    absent = PlayerEntry(
        status=ListEntry.ABSENT, rating=None, games=0, last_played=rating_list.date
    )
    changed = {player: after or absent for player, (_, after) in changes.items()}
    number = last.number + 1 if visible else last.number
    unranked = {player: rating for player, rating in last.unranked.items() if player not in visible}
    unranked |= unranked_among({player: changed[player] for player in visible}, rating_list.date)
    layer = last.layer + 1
    revision = _write_layer(rating_list, changed, tally, unranked, layer=layer, number=number)
    return revision if visible else None


def revise_ranks(rating_list: RatingList, unranked: Mapping[int, int]) -> Revision:
    """Stores a revision that differs from the last only in who has no rank."""
    last = latest_revision(rating_list)
    return _write_layer(
        rating_list, {}, Tally.of(last), unranked, layer=last.layer + 1, number=last.number + 1
    )


def unranked_among(entries: Entries, day: date) -> dict[int, int]:
    """Returns the ratings of the active players who are suspended on a list's day (G22)."""
    return {
        player: entries[player].rating or 0
        for player in suspended_on(day, entries)
        if entries[player].status == ACTIVE
    }


def _write_layer(
    rating_list: RatingList,
    new_entries: Entries,
    tally: Tally,
    unranked: Mapping[int, int],
    *,
    layer: int,
    number: int,
) -> Revision:
    list_id = rating_list.pk
    columns = ("rating_list_id", "player_id", "layer", *_ENTRY_COLUMNS)
    rows = (
        (list_id, player, layer, *_encode_entry(new_entries[player]))
        for player in sorted(new_entries)
    )
    insert_rows(ListEntry, columns, rows)
    refresh_statistics(len(new_entries), ListEntry)
    return Revision.objects.create(
        rating_list=rating_list,
        layer=layer,
        number=number,
        suspended=sorted(unranked.items()) or None,
        **tally.as_fields(),
    )


_encode_json = msgspec.json.Encoder().encode
_decode_working = msgspec.json.Decoder(Working).decode
# Many players have the same memory, and can share one object.
_decode_memory = lru_cache(maxsize=4096)(msgspec.json.Decoder(Memory).decode)


def _encode_entry(entry: PlayerEntry) -> tuple[Any, ...]:
    """Returns the values of an entry's columns. Memory and working are JSON, or empty."""
    return (
        entry.status,
        entry.rating,
        entry.games,
        entry.last_played,
        entry.female,
        entry.previous,
        entry.rule,
        "" if entry.memory == NO_MEMORY else _encode_json(entry.memory).decode(),
        "" if entry.working is None else _encode_json(entry.working).decode(),
    )


def decode_entry(row: StoredRow) -> PlayerEntry:
    _player, status, rating, games, last_played, female, previous, rule, memory, working = row
    return PlayerEntry(
        status=status,
        rating=rating,
        games=games,
        last_played=last_played,
        female=female,
        previous=previous,
        rule=rule,
        memory=_decode_memory(memory) if memory else NO_MEMORY,
        working=_decode_working(working) if working else None,
    )
