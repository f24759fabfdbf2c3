"""Reading and writing stored lists.

A list is stored in layers. The first has every entry that the list does not carry (see
`carrying`), and each correction adds a layer with only the entries that it changed.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import date
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from common.db.bulk import fetch_rows, insert_rows, refresh_statistics
from common.db.prepared import PreparedQuery
from players.suspensions import suspended_on
from rating_engine.values import ACTIVE, Entries, PlayerEntry
from ratings.models import ListEntry, RatingList, Revision
from ratings.storage.carrying import Carrier, carrying_start, read_carried
from ratings.storage.entry_rows import (
    ENTRY_COLUMNS,
    ROW_COLUMNS,
    StoredRow,
    decode_entry,
    encode_entry,
    player_of,
)
from ratings.storage.tally import (
    LISTED_STATUSES,
    EntryChanges,
    Tally,
    rank_ratings,
    visible_changes,
)

FIRST_LAYER = 1
LAYER_COLUMNS = ("rating_list_id", "player_id", "layer", *ENTRY_COLUMNS)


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
    """Returns each player's newest row on each list, ignoring any layers after `layer`.

    It has all that a list shows, but not the entries that the list carries.
    """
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


def read_entries(
    rating_list: RatingList | None, players: Collection[int] | None = None, layer: int | None = None
) -> dict[int, PlayerEntry]:
    """Returns a list's entries by player: all or some, as they are now or at an earlier layer."""
    if rating_list is None or (players is not None and not players):
        return {}
    found = ListEntry.objects.filter(rating_list=rating_list)
    if layer is not None:
        found = found.filter(layer__lte=layer)
    if players is not None:
        found = found.filter(player__among=players)
    rows = fetch_rows(found.order_by("player", "layer").values_list(*ROW_COLUMNS))
    entries = {player_of(row): decode_entry(row) for row in rows}  # The newest layer stays.

    without_rows = None if players is None else set(players) - entries.keys()
    if without_rows is None or without_rows:
        entries = read_carried(rating_list, without_rows) | entries
    return _without_absent(entries)


def _without_absent(entries: Entries) -> dict[int, PlayerEntry]:
    """Leaves out the players whose entry a layer has taken away."""
    return {player: entry for player, entry in entries.items() if entry.status != ListEntry.ABSENT}


def read_player_entries(player: int, lists: Iterable[RatingList]) -> dict[RatingList, PlayerEntry]:
    """Returns a player's entry on each of the lists that has one.

    `lists` has each of its systems' lists together and in order, from that system's first.
    """
    lists = list(lists)
    if not lists:
        return {}
    stored = defaultdict(list)
    for list_id, *row in _rows_of_player(player, [each.pk for each in lists]):
        stored[list_id].append(decode_entry(tuple(row)))

    entries = {}
    carrier = Carrier()
    for rating_list in lists:
        entry = carrier.start(rating_list).get(player)
        for entry in stored[rating_list.pk]:
            carrier.note(player, entry)
        if entry and entry.status != ListEntry.ABSENT:
            entries[rating_list] = entry
    return entries


@PreparedQuery
def _rows_of_player(player: int, list_ids: list[int]) -> QuerySet[ListEntry, Any]:
    found = ListEntry.objects.filter(rating_list__among=list_ids, player=player)
    return found.order_by("layer").values_list("rating_list", *ROW_COLUMNS)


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
    rows = stored.order_by("layer").values_list("rating_list", "layer", *ROW_COLUMNS)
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


def create_list(
    system: str, day: date, last_move: int | None, is_opening: bool = False
) -> RatingList:
    """Stores a list that has no entries yet. It keeps the homes after `last_move` (G21)."""
    before = RatingList.objects.filter(system=system, date__lt=day).order_by("date").last()
    return RatingList.objects.create(
        system=system,
        date=day,
        is_opening=is_opening,
        last_move=last_move,
        carries_from=carrying_start(before),
    )


def write_first_list(rating_list: RatingList, entries: Entries) -> Revision:
    """Stores the entries of a list that has none before it."""
    tally = Tally()
    tally.apply(changes_between({}, entries))
    unranked = unranked_among(entries, rating_list.date)
    return _write_layer(rating_list, entries, tally, unranked, layer=FIRST_LAYER, number=1)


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
    insert_rows(ListEntry, LAYER_COLUMNS, rows_of_layer(rating_list.pk, layer, new_entries))
    refresh_statistics(len(new_entries), ListEntry)
    return create_revision(rating_list, tally.as_fields(), unranked, layer=layer, number=number)


def rows_of_layer(list_id: int, layer: int, entries: Entries) -> Iterator[StoredRow]:
    """Yields the values of `LAYER_COLUMNS`, in the order of the table's key."""
    for player in sorted(entries):
        yield (list_id, player, layer, *encode_entry(entries[player]))


def create_revision(
    rating_list: RatingList,
    tally: Mapping[str, Any],
    unranked: Mapping[int, int],
    *,
    layer: int = FIRST_LAYER,
    number: int = 1,
) -> Revision:
    """Stores a layer's revision, without its entries. `tally` is from `Tally.as_fields`."""
    return Revision.objects.create(
        rating_list=rating_list,
        layer=layer,
        number=number,
        suspended=sorted(unranked.items()) or None,
        **tally,
    )
