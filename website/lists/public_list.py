"""A revision as the public may see it. Every public page, download and API reply takes its rows from here."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from datetime import date
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from players.cells import ALL_TITLES
from players.edition import public_stamp
from players.privacy import PublicPlayer, public_players
from publication.sign_off import Publicity, paths_up_from, publicity_of
from rating_engine import RULEBOOKS
from rating_engine.values import ACTIVE, INACTIVE, REMOVED, PlayerEntry
from ratings.models import RatingList, Revision
from ratings.storage.tally import Tally
from website.lists.columns import BATCH, Figures, PlayerColumns, register_stamp
from website.lists.filters import NO_FILTER, Filter, first_birth_year

Positions = Sequence[int]


class Row(NamedTuple):
    rank: int | None  # Within the filter.
    overall_rank: int | None
    player: PublicPlayer
    rating: int | None
    previous: int | None  # None too where the list before has not made it public.
    change: int | None
    games: int
    last_played: date
    status: str
    is_new: bool
    rule: str


class Source(NamedTuple):
    """Everything that a `PublicList` is made from. A change to any of it makes another, so none can go stale."""

    revision: Revision
    signed: tuple[tuple[str, int], ...]
    signed_before: tuple[tuple[str, int], ...]
    register: str


class PublicList:
    def __init__(self, source: Source) -> None:
        self.source, self.revision = source, source.revision
        self.rating_list = source.revision.rating_list
        self.system, self.date = self.rating_list.system, self.rating_list.date
        self.publicity = Publicity(dict(source.signed))
        self.publicity_before = Publicity(dict(source.signed_before))
        self.group = lru_cache(maxsize=16)(self._group)
        self.select = lru_cache(maxsize=16)(self._select)

    @cached_property
    def figures(self) -> Figures:
        return _figures_of(self.revision)

    @cached_property
    def facts(self) -> PlayerColumns:
        return PlayerColumns(self.figures.players)

    @cached_property
    def public(self) -> Positions:
        if self.publicity.is_whole:
            return range(len(self.figures.players))
        return array(
            "i",
            (
                at
                for at, rating in enumerate(self._signed(self.figures.ratings, self.publicity))
                if rating
            ),
        )

    @cached_property
    def previous(self) -> Sequence[int]:
        if self.publicity_before.is_whole:
            return self.figures.previous
        return self._signed(self.figures.previous, self.publicity_before)

    @cached_property
    def regions(self) -> dict[str, set[str]]:
        """The regions that have public entries, each under the one above it."""
        below = defaultdict(set)
        for home in set(map(self.facts.homes.__getitem__, self.public)):
            for path, above in pairwise(paths_up_from(self.facts.regions[home])):
                below[above].add(path)
        return dict(below)

    @cached_property
    def titles(self) -> list[str]:
        held = set(map(self.facts.titles.__getitem__, self.public))
        return [title for title in ALL_TITLES if title in held]

    @cached_property
    def checksum(self) -> str:
        """Of the public entries, which takes a pass over them unless that is all of them."""
        if self.publicity.is_whole:
            return self.revision.checksum
        tally = Tally()
        for row in self.rows(self.public):
            entry = PlayerEntry(row.status, row.rating, row.games, row.last_played)
            tally.apply({row.player.id: (None, entry)}, {row.player.id: row.player.number})
        return tally.as_fields()["checksum"]

    @property
    def active(self) -> int:
        return len(self.having(ACTIVE, self.public))

    def leaders(self, count: int) -> list[Row]:
        return list(self.rows(self.having(ACTIVE, self.public)[:count]))

    def having(self, status: str, positions: Positions) -> Positions:
        span = self.figures.spans[status]
        return positions[bisect_left(positions, span.start) : bisect_left(positions, span.stop)]

    def rows(self, positions: Positions, chosen: Filter = NO_FILTER) -> Iterator[Row]:
        """Names are read now, a batch at a time, and never kept."""
        figures, previous = self.figures, self.previous
        group_ranks, overall_ranks = (
            _Ranks(self, self.group(chosen.group)),
            _Ranks(self, self.public),
        )
        active, inactive = figures.spans[ACTIVE], figures.spans[INACTIVE]
        may_be_new = not self.rating_list.is_opening
        for start in range(0, len(positions), BATCH):
            batch = positions[start : start + BATCH]
            players = public_players([figures.players[at] for at in batch])
            for at in batch:
                rating, before = figures.ratings[at], previous[at]
                status = ACTIVE if at < active.stop else INACTIVE if at < inactive.stop else REMOVED
                yield Row(
                    group_ranks[rating] if status == ACTIVE else None,
                    overall_ranks[rating] if status == ACTIVE else None,
                    players[figures.players[at]],
                    rating or None,
                    before or None,
                    rating - before if rating and before else None,
                    figures.games[at],
                    figures.last_played[at],
                    status,
                    may_be_new and rating > 0 and not figures.previous[at],
                    figures.rules[at],
                )

    def count_above(self, rating: int, ranked: Positions) -> int:
        """`ranked` is the positions of active players."""
        ratings = self.figures.ratings
        return bisect_left(ranked, -rating, key=lambda at: -ratings[at])

    def _signed(self, ratings: Sequence[int], publicity: Publicity) -> Sequence[int]:
        """A column of ratings, with 0 for each that is not signed off."""
        limits = {home: publicity.limit(path) for home, path in self.facts.paths.items()}
        pairs = zip(ratings, self.facts.homes, strict=True)
        return array("h", [rating if rating <= limits[home] else 0 for rating, home in pairs])

    def _group(self, chosen: Filter) -> Positions:
        positions = self.public
        for column, wanted in self._tests(chosen):
            positions = array("i", [at for at in positions if column[at] in wanted])
        return positions

    def _tests(self, chosen: Filter) -> Iterator[tuple[Sequence[Any], Container[Any]]]:
        if chosen.region:
            regions = self.facts.regions.items()
            yield (
                self.facts.homes,
                {home for home, path in regions if f"{path}/".startswith(f"{chosen.region}/")},
            )
        if chosen.title:
            yield self.facts.titles, {chosen.title}
        if chosen.age:
            yield (
                self.facts.birth_years,
                set(range(first_birth_year(chosen.age, self.date.year), self.date.year + 1)),
            )
        if chosen.sex:
            yield self.facts.sexes, {chosen.sex}

    def _select(self, chosen: Filter) -> Positions:
        positions, ratings = self.group(chosen.group), self.figures.ratings
        if chosen.status:
            positions = self.having(chosen.status, positions)
        if chosen.view == "removed":
            return self.having(REMOVED, positions)
        if chosen.view:
            positions = positions[: bisect_left(positions, self.figures.spans[REMOVED].start)]
        if chosen.view == "newcomers":
            before = self.figures.previous
            return (
                ()
                if self.rating_list.is_opening
                else array("i", [at for at in positions if not before[at]])
            )
        if chosen.view == "gainers":
            previous = self.previous
            gainers = [at for at in positions if 0 < previous[at] < ratings[at]]
            return array("i", sorted(gainers, key=lambda at: previous[at] - ratings[at]))
        return positions


class _Ranks(dict[int, int]):
    """G16 within a group: the rank that goes with each rating, worked out when it is first wanted."""

    def __init__(self, shown: PublicList, group: Positions) -> None:
        self.shown, self.ranked = shown, shown.having(ACTIVE, group)

    def __missing__(self, rating: int) -> int:
        return self.setdefault(rating, self.shown.count_above(rating, self.ranked) + 1)


# Kept apart from the facts, so that an edit of the register does not read the list again.
_figures_of = lru_cache(maxsize=16)(Figures)
_shown_from = lru_cache(maxsize=12)(PublicList)


class ListArchive:
    """A system's lists, oldest first, and how far each is public. Get it from `shelf_of`."""

    def __init__(self, system: str) -> None:
        self.system = system
        self.lists = list(RatingList.objects.filter(system=system).order_by("date"))
        self.publicity = publicity_of(self.lists)
        self.register = register_stamp()
        self.revisions: dict[RatingList, dict[int, Revision]] = {each: {} for each in self.lists}
        by_key = {each.pk: each for each in self.lists}
        # A later layer with the same number has the same figures, and a better account of the change.
        for revision in (
            Revision.objects.filter(rating_list__among=by_key).defer("counts").order_by("layer")
        ):
            revision.rating_list = by_key[revision.rating_list_id]
            self.revisions[revision.rating_list][revision.number] = revision

    def find(self, day: date | None = None) -> RatingList | None:
        """By default the latest of which any part is public."""
        newest_first = reversed(self.lists)
        if day:
            return next((each for each in newest_first if each.date == day), None)
        return next((each for each in newest_first if self.publicity[each].ceilings), None)

    def beside(self, rating_list: RatingList, step: int) -> RatingList | None:
        position = self.lists.index(rating_list) + step
        return self.lists[position] if 0 <= position < len(self.lists) else None

    def latest_revision(self, rating_list: RatingList) -> Revision:
        revisions = self.revisions[rating_list]
        return revisions[max(revisions)]

    def shown(self, day: date | None = None, number: int | None = None) -> PublicList | None:
        """By default in its latest revision."""
        if not (rating_list := self.find(day)):
            return None
        revision = (
            self.latest_revision(rating_list)
            if number is None
            else self.revisions[rating_list].get(number)
        )
        if revision is None:
            return None
        before = self.beside(rating_list, -1) or rating_list
        signed, signed_before = (
            tuple(sorted(self.publicity[each].ceilings.items())) for each in (rating_list, before)
        )
        return _shown_from(Source(revision, signed, signed_before, self.register))


def shelf_of(system: str) -> ListArchive:
    return _shelf_at(public_stamp(), system)


@lru_cache(maxsize=len(RULEBOOKS))
def _shelf_at(stamp: str, system: str) -> ListArchive:
    return ListArchive(system)


def latest_shown(system: str) -> PublicList | None:
    return shelf_of(system).shown()


def forget_lists() -> None:
    """For a process that goes on to another database, where the same keys mean other lists."""
    for remembered in _shelf_at, _shown_from, _figures_of:
        remembered.cache_clear()
