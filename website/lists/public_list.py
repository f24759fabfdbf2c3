"""A revision as the public may see it. Every page, download and API reply gets its rows here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from players.edition import once_per_edition, public_stamp
from players.list_facts import LogMark, latest_edit
from players.privacy.public import public_players
from publication.sign_off import Publicity, paths_up_from, publicity_of
from rating_engine import RULEBOOKS
from rating_engine.values import ACTIVE, REMOVED
from ratings.arrays.entries import EntryArray, load_entries
from ratings.arrays.files import Array
from ratings.arrays.register import TITLE_CODES, forget_register
from ratings.models import RatingList, Revision
from ratings.storage.tally import LISTED_STATUSES, EntryFigures, Tally
from website.lists.columns import ListRow
from website.lists.filters import NO_FILTER, ListFilter
from website.lists.groups import RankedGroup
from website.lists.players import (
    FormerHomes,
    HomesStamp,
    ListPlayers,
    distinct,
    forget_homes,
    former_homes_at,
)

BATCH = 5000

# The indexes of some entries in a revision's `EntryArray`.
Positions = Sequence[int]
# The items of a `Publicity`'s ceilings, in a form that can be a cache key.
Ceilings = tuple[tuple[str, int], ...]


class ListSource(NamedTuple):
    """All that a `PublicList` is made from. It is the cache key, so no list can go stale."""

    revision: Revision
    latest: Revision  # Of the same list.
    ceilings: Ceilings
    latest_before: Revision  # Of the list before, or of the same list if it is the first.
    ceilings_before: Ceilings  # They decide what changes are public.
    homes_stamp: HomesStamp
    last_edit: LogMark | None  # A name or a consent is no such edit: rows read those afresh.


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
        self._cached_group = lru_cache(maxsize=4)(self._find_group)
        self._cached_selection = lru_cache(maxsize=8)(self._find_selection)

    @cached_property
    def entries(self) -> EntryArray:
        return _cached_entries(self.revision)

    @cached_property
    def players(self) -> ListPlayers:
        return ListPlayers(self.entries.players, self._former_homes(self.source.latest).homes)

    @cached_property
    def everyone(self) -> RankedGroup:
        """All the public entries."""
        return RankedGroup(self.entries, self._are_public.nonzero()[0], self._unranked)

    @cached_property
    def public_previous(self) -> Array:
        """Each entry's rating on the list before, or 0 if it had none or that is not public."""
        previous = self.entries.previous
        if self.publicity_before.is_whole:
            return previous
        homes = self.players.homes_given(self._former_homes(self.source.latest_before).homes)
        limits = self.players.directory.limits(self.publicity_before, homes)
        return np.where(previous <= limits, previous, 0)

    @cached_property
    def regions_under(self) -> dict[str, set[str]]:
        """The regions that have public entries, by the region above them."""
        region_of_home = self.players.directory.regions
        homes = distinct(self.players.homes[self._are_public])
        under = defaultdict(set)
        for lowest in {region_of_home[home] for home in homes}:
            for region, above in pairwise(paths_up_from(lowest)):
                under[above].add(region)
        return dict(under)

    @cached_property
    def titles(self) -> list[str]:
        """The titles that players with public entries hold."""
        held = distinct(self.players.titles[self._are_public])
        return [title for title, code in TITLE_CODES.items() if code in held]

    @cached_property
    def checksum(self) -> str:
        """The checksum of the public entries."""
        if self.publicity.is_whole:
            return self.revision.checksum
        tally = Tally()
        for row in self.rows(self.select(NO_FILTER)):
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
        return list(self.rows(self.everyone.ranked[:count].tolist()))

    def group(self, chosen: ListFilter) -> RankedGroup:
        """Returns the entries among which a filter ranks its players."""
        if chosen.group == NO_FILTER:
            return self.everyone
        return self._cached_group(chosen.group)

    def select(self, chosen: ListFilter) -> Positions:
        """Returns the positions that a filter shows, in the order in which it shows them."""
        # A view of the array's memory acts as an ordinary sequence, which the array does not.
        return self._cached_selection(chosen).data

    def rows(self, positions: Positions, chosen: ListFilter = NO_FILTER) -> Iterator[ListRow]:
        """Yields the rows at these positions. Names are read a batch at a time, and never kept."""
        group = self.group(chosen)
        for start in range(0, len(positions), BATCH):
            yield from self._batch_of_rows(np.array(positions[start : start + BATCH]), group)

    def _batch_of_rows(self, positions: Array, group: RankedGroup) -> Iterator[ListRow]:
        records = self.entries.records.take(positions)
        records["previous"] = self.public_previous[positions]
        players = public_players(records["player"].tolist())
        former_regions = self._former_homes(self.source.latest).regions
        columns = zip(
            records.tolist(),
            group.ranks_of(records["rating"]),
            self.everyone.ranks_of(records["rating"]),
            self._are_new(positions).tolist(),
            strict=True,
        )
        for record, rank, overall_rank, is_new in columns:
            player_id, rating, previous, games, last_played, status_code, rule_code = record
            player = players[player_id]
            if player_id in former_regions:
                player = player._replace(region=former_regions[player_id])
            status = LISTED_STATUSES[status_code]
            is_ranked = status == ACTIVE and player_id not in self.revision.unranked
            yield ListRow(
                rank=rank if is_ranked else None,
                overall_rank=overall_rank if is_ranked else None,
                player=player,
                rating=rating or None,
                previous=previous or None,
                change=rating - previous if rating and previous else None,
                games=games,
                last_played=date.fromordinal(last_played),
                status=status,
                is_new=is_new,
                rule=self.entries.rules[rule_code],
            )

    @cached_property
    def _are_public(self) -> Array:
        """Whether each entry is signed off."""
        ratings = self.entries.ratings
        if self.publicity.is_whole:
            return np.ones(len(ratings), bool)
        limits = self.players.directory.limits(self.publicity, self.players.homes)
        return (ratings > 0) & (ratings <= limits)

    @cached_property
    def _unranked(self) -> frozenset[int]:
        """The positions of the suspended."""
        are_suspended = np.isin(self.entries.players, list(self.revision.unranked))
        return frozenset(are_suspended.nonzero()[0].tolist())

    def _former_homes(self, latest: Revision) -> FormerHomes:
        return former_homes_at(latest.rating_list, latest.layer, self.source.homes_stamp)

    def _are_new(self, positions: Array) -> Array:
        if self.rating_list.is_opening:
            return np.zeros(len(positions), bool)
        are_rated = self.entries.ratings[positions] > 0
        are_new: Array = are_rated & (self.entries.previous[positions] == 0)
        return are_new

    def _find_group(self, chosen: ListFilter) -> RankedGroup:
        matching = self.players.matching(chosen, self.date.year)
        public = matching.compress(self._are_public.take(matching))
        return RankedGroup(self.entries, public, self._unranked)

    def _find_selection(self, chosen: ListFilter) -> Array:
        positions = self.group(chosen).positions
        if chosen.status:
            positions = self.entries.with_status(chosen.status, positions)
        removed = self.entries.with_status(REMOVED, positions)
        match chosen.view:
            case "ranking":
                return positions[: len(positions) - len(removed)]  # The removed come last.
            case "newcomers":
                return positions.compress(self._are_new(positions))
            case "gainers":
                return self._find_gainers(positions)
            case "removed":
                return removed
        return positions

    def _find_gainers(self, positions: Array) -> Array:
        """Returns the positions whose rating has risen, biggest gain first."""
        previous = self.public_previous[positions]
        gains = self.entries.ratings[positions] - previous
        have_gained = (previous > 0) & (gains > 0)
        return positions[have_gained].take(np.argsort(-gains[have_gained], kind="stable"))


class ListArchive:
    """A system's lists, oldest first, and how far each is public. Get it from `archive_of`."""

    def __init__(self, system: str) -> None:
        self.system = system
        self.lists = list(RatingList.objects.filter(system=system).order_by("date"))
        self.publicity = publicity_of(self.lists)
        self._homes_stamp = HomesStamp.now()
        self._last_edit = latest_edit()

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
            latest=self.latest_revision(rating_list),
            ceilings=self._ceilings(rating_list),
            latest_before=self.latest_revision(list_before),
            ceilings_before=self._ceilings(list_before),
            homes_stamp=self._homes_stamp,
            last_edit=self._last_edit,
        )
        return _cached_list(source)

    def _ceilings(self, rating_list: RatingList) -> Ceilings:
        return tuple(sorted(self.publicity[rating_list].ceilings.items()))


# The entries have their own cache, so that an edit of the register does not read them again.
_cached_entries = lru_cache(maxsize=16)(load_entries)
_cached_list = lru_cache(maxsize=12)(PublicList)
_shared_stamp = once_per_edition(public_stamp)


@lru_cache(maxsize=len(RULEBOOKS))
def _cached_archive(system: str, stamp: str) -> ListArchive:
    return ListArchive(system)


def archive_of(system: str) -> ListArchive:
    return _cached_archive(system, _shared_stamp())


def latest_public_list(system: str) -> PublicList | None:
    """Returns the system's latest list of which any part is public."""
    return archive_of(system).public_list()


def forget_lists() -> None:
    """Empties the caches, for a process that goes on to another database with the same ids."""
    _cached_archive.cache_clear()
    _cached_list.cache_clear()
    _cached_entries.cache_clear()
    forget_homes()
    forget_register()
