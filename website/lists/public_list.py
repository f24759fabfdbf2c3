"""A revision as the public may see it. Every page, download and API reply gets its rows here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from accounts.models import Authority
from players.edition import public_stamp
from players.facts.cells import ALL_TITLES
from players.privacy.public import PublicPlayer, public_players
from publication.sign_off import Publicity, paths_up_from, publicity_of
from rating_engine import RULEBOOKS
from rating_engine.values import ACTIVE, REMOVED
from ratings.models import RatingList, Revision
from ratings.storage.homes import former_homes
from ratings.storage.tally import EntryFigures, Tally
from website.lists.arrays import BATCH, EntryArrays, PlayerArrays, Positions, pack, register_stamp
from website.lists.columns import ListRow
from website.lists.filters import NO_FILTER, ListFilter
from website.lists.groups import RankedGroup, match_players

# The items of a `Publicity`'s ceilings, in a form that can be a cache key.
Ceilings = tuple[tuple[str, int], ...]


class ListSource(NamedTuple):
    """All that a `PublicList` is made from. It is the cache key, so no list can go stale."""

    revision: Revision
    ceilings: Ceilings
    list_before: RatingList  # The list itself, if it is the first.
    ceilings_before: Ceilings  # They decide what changes are public.
    register_stamp: str


class PublicList:
    """The public entries of one revision. Get it from a `ListArchive`."""

    def __init__(self, source: ListSource) -> None:
        self.source = source
        self.revision = source.revision
        self.rating_list = source.revision.rating_list
        self.system = self.rating_list.system
        self.date = self.rating_list.date
        self.publicity = Publicity(dict(source.ceilings))
        self.publicity_before = Publicity(dict(source.ceilings_before))
        self._cached_group = lru_cache(maxsize=16)(self._find_group)
        self._cached_selection = lru_cache(maxsize=16)(self._find_selection)

    @cached_property
    def entries(self) -> EntryArrays:
        return _cached_entries(self.revision)

    @cached_property
    def players(self) -> PlayerArrays:
        return PlayerArrays(self.entries.players, self.rating_list, self.source.list_before)

    @cached_property
    def former_regions(self) -> dict[int, str]:
        """The regions on this list that may not be today's (G21), by player."""
        former = former_homes(self.rating_list)
        homes = Authority.objects.filter(pk__among=set(former.values()))
        region_of_home = dict(homes.values_list("pk", "public_path")) if former else {}
        return {player: region_of_home[home] for player, home in former.items()}

    @cached_property
    def everyone(self) -> RankedGroup:
        """All the public entries."""
        positions: Positions = range(len(self.entries.players))
        if not self.publicity.is_whole:
            ratings = self._hide_unsigned(self.entries.ratings, self.players.homes, self.publicity)
            positions = pack(position for position in positions if ratings[position])
        return RankedGroup(self.entries, positions)

    @cached_property
    def public_previous(self) -> Sequence[int]:
        """Each entry's rating on the list before, or 0 if it had none or that is not public."""
        if self.publicity_before.is_whole:
            return self.entries.previous
        homes = self.players.homes_before
        return self._hide_unsigned(self.entries.previous, homes, self.publicity_before)

    @cached_property
    def regions_under(self) -> dict[str, set[str]]:
        """The regions that have public entries, by the region above them."""
        homes = self.players.homes
        under = defaultdict(set)
        for home in {homes[position] for position in self.everyone.positions}:
            for region, above in pairwise(paths_up_from(self.players.region_of_home[home])):
                under[above].add(region)
        return dict(under)

    @cached_property
    def titles(self) -> list[str]:
        """The titles that players with public entries hold."""
        titles = self.players.titles
        held = {titles[position] for position in self.everyone.positions}
        return [title for title in ALL_TITLES if title in held]

    @cached_property
    def checksum(self) -> str:
        """The checksum of the public entries."""
        if self.publicity.is_whole:
            return self.revision.checksum
        tally = Tally()
        for row in self.rows(self.everyone.positions):
            figures = EntryFigures(
                status=row.status, rating=row.rating, games=row.games, last_played=row.last_played
            )
            tally.add(row.player.number, figures)
        return tally.checksum

    @property
    def active(self) -> int:
        """How many active players are public."""
        return len(self.everyone.active)

    def leaders(self, count: int) -> list[ListRow]:
        return list(self.rows(self.everyone.ranked[:count]))

    def group(self, chosen: ListFilter) -> RankedGroup:
        """Returns the entries among which a filter ranks its players."""
        if chosen.group == NO_FILTER:
            return self.everyone
        return self._cached_group(chosen.group)

    def select(self, chosen: ListFilter) -> Positions:
        """Returns the positions that a filter shows, in the order in which it shows them."""
        return self._cached_selection(chosen)

    def rows(self, positions: Positions, chosen: ListFilter = NO_FILTER) -> Iterator[ListRow]:
        """Yields the rows at these positions. Names are read a batch at a time, and never kept."""
        group = self.group(chosen)
        player_ids = self.entries.players
        for start in range(0, len(positions), BATCH):
            batch = positions[start : start + BATCH]
            players = public_players([player_ids[position] for position in batch])
            for position in batch:
                yield self._row(position, players[player_ids[position]], group)

    def _row(self, position: int, player: PublicPlayer, group: RankedGroup) -> ListRow:
        entries = self.entries
        status = entries.statuses[position]
        rating = entries.ratings[position]
        previous = self.public_previous[position]
        is_ranked = status == ACTIVE and position not in entries.unranked
        if player.id in self.former_regions:
            player = player._replace(region=self.former_regions[player.id])
        return ListRow(
            rank=group.rank_of[rating] if is_ranked else None,
            overall_rank=self.everyone.rank_of[rating] if is_ranked else None,
            player=player,
            rating=rating or None,
            previous=previous or None,
            change=rating - previous if rating and previous else None,
            games=entries.games[position],
            last_played=entries.last_played[position],
            status=status,
            is_new=self._is_new(position),
            rule=entries.rules[position],
        )

    def _is_new(self, position: int) -> bool:
        if self.entries.previous[position] or self.rating_list.is_opening:
            return False
        return self.entries.ratings[position] > 0

    def _hide_unsigned(
        self, ratings: Sequence[int], homes: Sequence[int], publicity: Publicity
    ) -> Sequence[int]:
        """Returns the ratings, with 0 in place of each that is not signed off."""
        limits = {home: publicity.limit(path) for home, path in self.players.path_of_home.items()}
        pairs = zip(ratings, homes, strict=True)
        return pack([rating if rating <= limits[home] else 0 for rating, home in pairs])

    def _find_group(self, chosen: ListFilter) -> RankedGroup:
        positions = match_players(self.everyone.positions, self.players, chosen, self.date.year)
        return RankedGroup(self.entries, positions)

    def _find_selection(self, chosen: ListFilter) -> Positions:
        positions = self.group(chosen).positions
        if chosen.status:
            positions = self.entries.with_status(chosen.status, positions)
        removed = self.entries.with_status(REMOVED, positions)
        match chosen.view:
            case "ranking":
                return positions[: len(positions) - len(removed)]  # The removed come last.
            case "newcomers":
                return pack(filter(self._is_new, positions))
            case "gainers":
                return self._find_gainers(positions)
            case "removed":
                return removed
        return positions

    def _find_gainers(self, positions: Positions) -> Positions:
        """Returns the positions whose rating has risen, biggest gain first."""
        ratings = self.entries.ratings
        previous = self.public_previous
        gainers = [position for position in positions if 0 < previous[position] < ratings[position]]
        gainers.sort(key=lambda position: ratings[position] - previous[position], reverse=True)
        return pack(gainers)


class ListArchive:
    """A system's lists, oldest first, and how far each is public. Get it from `archive_of`."""

    def __init__(self, system: str) -> None:
        self.system = system
        self.lists = list(RatingList.objects.filter(system=system).order_by("date"))
        self.publicity = publicity_of(self.lists)
        self.register_stamp = register_stamp()

        lists_by_id = {rating_list.pk: rating_list for rating_list in self.lists}
        revisions = Revision.objects.filter(rating_list__among=lists_by_id).defer("counts")
        self.revisions: dict[RatingList, dict[int, Revision]] = {each: {} for each in self.lists}
        # Of two layers with one number, the later has the same figures and the better workings.
        for revision in revisions.order_by("layer"):
            revision.rating_list = lists_by_id[revision.rating_list_id]
            self.revisions[revision.rating_list][revision.number] = revision

    def find(self, day: date | None = None) -> RatingList | None:
        """Returns the list of that day, or by default the latest of which any part is public."""
        if day:
            found = [each for each in self.lists if each.date == day]
        else:
            found = [each for each in self.lists if self.publicity[each].ceilings]
        return found[-1] if found else None

    def before(self, rating_list: RatingList) -> RatingList | None:
        return next((each for each in reversed(self.lists) if each.date < rating_list.date), None)

    def after(self, rating_list: RatingList) -> RatingList | None:
        return next((each for each in self.lists if each.date > rating_list.date), None)

    def latest_revision(self, rating_list: RatingList) -> Revision:
        revisions = self.revisions[rating_list]
        return revisions[max(revisions)]

    def public_list(self, day: date | None = None, number: int | None = None) -> PublicList | None:
        """Returns the list that `find` gives, by default in its latest revision."""
        rating_list = self.find(day)
        if rating_list is None:
            return None
        revisions = self.revisions[rating_list]
        revision = revisions.get(max(revisions) if number is None else number)
        if revision is None:
            return None
        list_before = self.before(rating_list) or rating_list
        source = ListSource(
            revision=revision,
            ceilings=self._ceilings(rating_list),
            list_before=list_before,
            ceilings_before=self._ceilings(list_before),
            register_stamp=self.register_stamp,
        )
        return _cached_list(source)

    def _ceilings(self, rating_list: RatingList) -> Ceilings:
        return tuple(sorted(self.publicity[rating_list].ceilings.items()))


# The entries have their own cache, so that an edit of the register does not read them again.
_cached_entries = lru_cache(maxsize=16)(EntryArrays)
_cached_list = lru_cache(maxsize=12)(PublicList)


@lru_cache(maxsize=len(RULEBOOKS))
def _cached_archive(system: str, stamp: str) -> ListArchive:
    return ListArchive(system)


def archive_of(system: str) -> ListArchive:
    return _cached_archive(system, public_stamp())


def latest_public_list(system: str) -> PublicList | None:
    """Returns the system's latest list of which any part is public."""
    return archive_of(system).public_list()


def forget_lists() -> None:
    """Empties the caches, for a process that goes on to another database with the same ids."""
    _cached_archive.cache_clear()
    _cached_list.cache_clear()
    _cached_entries.cache_clear()
