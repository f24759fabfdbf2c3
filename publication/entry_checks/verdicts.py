"""Says who may enter an event. It goes by the birth year, and never by a full date."""

from collections.abc import Iterator, Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from common.findings import Text, text
from players.facts.age_groups import first_birth_year
from players.models import Player
from players.privacy.public import PublicPlayer
from players.suspensions import suspended_on
from publication.disclosure import Disclosure
from ratings.storage.lists import latest_revision, read_entries
from ratings.systems import Calendar


class EntryLimits(NamedTuple):
    system: str
    day: date  # The event's first.
    lowest: int | None
    highest: int | None
    age_group: str

    @property
    def born_from(self) -> int | None:
        return first_birth_year(self.age_group, self.day.year) if self.age_group else None


class Eligibility(StrEnum):
    BARRED = "barred"
    DOUBTFUL = "doubtful"
    CLEAR = "clear"


class EntryVerdict(NamedTuple):
    player: Player | PublicPlayer
    rating: int | None
    is_withheld: bool
    bars: list[Text]
    doubts: list[Text]

    @property
    def eligibility(self) -> Eligibility:
        if self.bars:
            return Eligibility.BARRED
        return Eligibility.DOUBTFUL if self.doubts else Eligibility.CLEAR


class CheckedLine(NamedTuple):
    """A line of an entry list, with a verdict on each player whom it may mean."""

    no: int
    typed: str  # The number or name.
    who: int | str  # Equal for lines that surely mean one player: their key, if it is known.
    verdicts: list[EntryVerdict]
    problem: Text | None = None  # Why it is not known who is meant.

    @property
    def label(self) -> str:
        return f"{self.no}. {self.typed}"

    @property
    def eligibility(self) -> Eligibility:
        return Eligibility.DOUBTFUL if self.problem else self.verdicts[0].eligibility


class EntryChecker:
    """Applies the limits, with the ratings of the list in force on the first day.

    A public check uses only what that list shows. Otherwise, trying limits and days would give
    away an unsigned rating, or the days of a suspension.
    """

    def __init__(self, limits: EntryLimits, is_public: bool) -> None:
        self.limits = limits
        self.is_public = is_public
        self.calendar = Calendar(limits.system)
        self.in_force = self.calendar.in_force(limits.day)
        self.is_provisional = self.calendar.is_provisional(limits.day)

    def verdicts(self, players: Sequence[Player | PublicPlayer]) -> Iterator[EntryVerdict]:
        """Yields a verdict on each player, in order. A newcomer is an unsaved player."""
        ids = [player.id for player in players if player.id]
        entries = read_entries(self.in_force, ids)
        withheld = self._withheld(ids)
        suspended = set() if self.is_public else suspended_on(self.limits.day, ids)
        unranked = self._unranked() - withheld if self.is_public else set()
        for player in players:
            is_withheld = player.id in withheld
            entry = None if is_withheld else entries.get(player.id)
            verdict = EntryVerdict(player, entry.rating if entry else None, is_withheld, [], [])
            if player.id in suspended:
                verdict.bars.append(text("Suspended on the first day."))
            if player.id in unranked:
                verdict.doubts.append(text("Has no rank on the list, and may still be suspended."))
            self._check_rating(verdict)
            self._check_age(verdict)
            yield verdict

    def _unranked(self) -> set[int]:
        return set(latest_revision(self.in_force).unranked) if self.in_force else set()

    def _withheld(self, ids: list[int]) -> set[int]:
        if not self.is_public:
            return set()
        disclosure = Disclosure(self.calendar)
        disclosure.load(ids)
        return {player for player in ids if disclosure.hides_entry(player, self.in_force)}

    def _check_rating(self, verdict: EntryVerdict) -> None:
        lowest = self.limits.lowest
        highest = self.limits.highest
        rating = verdict.rating
        if verdict.is_withheld:
            if lowest or highest:
                verdict.doubts.append(text("The rating is not signed off yet."))
        elif rating is None:
            if lowest:
                verdict.bars.append(text("Has no rating."))
        elif highest and rating > highest:
            verdict.bars.append(text("Rated above %(limit)s.", limit=highest))
        elif lowest and rating < lowest:
            verdict.bars.append(text("Rated below %(limit)s.", limit=lowest))

    def _check_age(self, verdict: EntryVerdict) -> None:
        born_from = self.limits.born_from
        birth_year = verdict.player.birth_year
        if born_from is None:
            return
        if birth_year is None:
            verdict.doubts.append(text("The birth year is not known."))
        elif birth_year < born_from:
            verdict.bars.append(text("Born before %(year)s.", year=born_from))
