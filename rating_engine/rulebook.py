"""What a rulebook is, and the clauses that the regulations have in common."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from typing import TypeVar

from rating_engine.values import (
    Account,
    Entrant,
    Entries,
    Event,
    Holdings,
    Memory,
    Paperwork,
    PlayerEntry,
    Pooled,
    RatedEvent,
    Result,
    RuleFinding,
    Start,
    Terms,
)

Rating = TypeVar("Rating", bound=int | None)
Seat = tuple[str, int | None]  # The basis and the rating with which a player enters an event.
Verdict = tuple[
    int | None, str, str
]  # The rating to print, the status, and the rule that changed either.


def gettext_noop(message: str) -> str:
    """Marks a string for the catalogues; whoever shows it translates it."""
    return message


def resumed(held: PlayerEntry | Account | None) -> Start | None:
    """G8: a player removed since he was rated in the event resumes from the figure that the removing list tested."""
    if held is None or held.memory.tested is None:
        return None
    return Start("resumed", held.memory.tested, held.games)


def seat_all(
    seat: Callable[[Entrant, PlayerEntry | None], tuple[str, Rating]],
    event: Event,
    in_force: Entries,
) -> tuple[list[tuple[Entrant, str, Rating]], dict[int, Rating]]:
    """Each entrant with his basis and rating; and the ratings alone, by start number."""
    seats, ratings = [], {}
    for entrant in event.entrants:
        basis, rating = seat(entrant, in_force.get(entrant.player or 0))
        seats.append((entrant, basis, rating))
        ratings[entrant.no] = rating
    return seats, ratings


class Rulebook(ABC):
    """One rating system. The other apps know it only through these attributes and methods."""

    system: str
    title: str
    regulation: str  # Names its page of rules.
    list_months: tuple[int, ...]
    articles: Mapping[
        str, str
    ]  # From a code in a result or an entry to the rule and article behind it.
    reasons: Mapping[
        str, str
    ] = {}  # From such a code to a sentence, where it is this regulation's own.
    points_for_win = 1
    two_game_rounds = False
    registration = (
        False  # Whether it keeps nothing for unregistered entrants, and so can have guests.
    )
    outside_rating = ""  # The register's field that becomes `Entrant.outside`.
    deadline_days: int | None = 10
    fee_percent = 0
    idle_years = (
        0  # No list tests an unchanged entry again until its player has been idle this long.
    )
    first_rating_games = 0  # If it pools results towards a first rating.
    decisions: frozenset[str] = frozenset()  # The fields of `Terms` that only an officer can set.
    annex: Mapping[str, int] = {}
    ceilings: Mapping[
        str, int
    ] = {}  # By level of authority, where each signs off its own band of a list.

    @abstractmethod
    def check_terms(self, terms: Terms, players: int) -> Iterator[RuleFinding]:
        """The conditions that can be checked before the event."""

    @abstractmethod
    def check_paperwork(self, terms: Terms, paperwork: Paperwork) -> Iterator[RuleFinding]: ...

    @abstractmethod
    def seat(self, entrant: Entrant, listed: PlayerEntry | None) -> Seat:
        """`listed` is his entry on the list in force."""

    @abstractmethod
    def rate(self, event: Event, in_force: Entries, holdings: Holdings) -> RatedEvent:
        """`holdings` is where each player stands when the event's turn comes (G7). Every entrant gets a result."""

    @abstractmethod
    def judge(self, rating: int, female: bool, last_played: date, list_date: date) -> Verdict:
        """A list's own tests of a new rating."""

    def can_list(self, rating: int, female: bool, day: date) -> bool:
        """Whether a rating is within the system's limits, for a player who is not idle."""
        listed, _status, _rule = self.judge(rating, female, day, day)
        return listed == rating

    def remember(self, memory: Memory, result: Result, event: int, end: date) -> Memory:
        return memory

    def pool(self, memory: Memory, female: bool) -> tuple[Pooled | None, bool]:
        """An unrated player's stored results, and whether they earn him a first rating."""
        return None, False

    def standard(self, terms: Terms) -> int | None:
        """The figure that first ratings are reckoned from, where the event has one."""
        return None

    def unlisted_rating(self, held: PlayerEntry | Account | None, start: date) -> int | None:
        """A first rating that serves in an event from `start`, though the list in force lacks it."""
        return None

    def seeding(self, entrant: Entrant, listed: PlayerEntry | None) -> int | None:
        return self.seat(entrant, listed)[1]

    def list_after(self, day: date) -> date:
        for month in self.list_months:
            if month > day.month:
                return date(day.year, month, 1)
        return date(day.year + 1, self.list_months[0], 1)

    def due_date(self, end: date) -> date | None:
        return None if self.deadline_days is None else end + timedelta(self.deadline_days)

    def fee(self, entry_fees: Decimal) -> Decimal:
        return (entry_fees * self.fee_percent / 100).quantize(Decimal("0.01"), ROUND_HALF_UP)

    def check_program_and_deadline(self, paperwork: Paperwork) -> Iterator[RuleFinding]:
        """G19 and G14. A program passes under any version: `Swiss-Manager 15` is `swiss manager`."""
        named = _letters(paperwork.program)
        if not named:
            yield RuleFinding(
                "breach", "program", gettext_noop("The pairing program is not named (article 8).")
            )
        elif paperwork.accepted_programs and not any(
            _is_version_of(named, each) for each in paperwork.accepted_programs
        ):
            template = gettext_noop(
                "%(program)s is not a pairing program that the office accepts (article 8)."
            )
            yield RuleFinding("breach", "program", template, {"program": paperwork.program})
        if self.deadline_days is not None and paperwork.days_taken > self.deadline_days:
            template = gettext_noop(
                "The report came %(days)s days after the event; %(limit)s are allowed (article 9)."
            )
            yield RuleFinding(
                "breach",
                "late",
                template,
                {"days": paperwork.days_taken, "limit": self.deadline_days},
            )


def _is_version_of(named: str, accepted: str) -> bool:
    return (
        re.match(rf"{re.escape(_letters(accepted))}($|(v|ver|version|build)?\d)", named) is not None
    )


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def check_rounds(terms: Terms, players: int, minimum: int, article: str) -> Iterator[RuleFinding]:
    if terms.rounds < minimum:
        template = gettext_noop(
            "%(players)s players need at least %(minimum)s rounds, and this event has %(rounds)s (article %(article)s)."
        )
        values: dict[str, int | str] = {
            "players": players,
            "minimum": minimum,
            "rounds": terms.rounds,
        }
        yield RuleFinding("breach", "rounds", template, values | {"article": article})


def check_time(
    terms: Terms, flat: int, minutes: int, increment: int, article: str
) -> Iterator[RuleFinding]:
    """Either `flat` minutes, or `minutes` with `increment` seconds a move."""
    given = terms.minutes or 0
    if given >= flat or (given >= minutes and terms.increment >= increment):
        return
    if terms.minutes is None:
        yield RuleFinding("breach", "time", gettext_noop("The time control is not given."))
    else:
        template = gettext_noop(
            "Each side needs %(flat)s minutes, or %(minutes)s with %(increment)s seconds a move (article %(article)s)."
        )
        values: dict[str, int | str] = {"flat": flat, "minutes": minutes, "increment": increment}
        yield RuleFinding("breach", "time", template, values | {"article": article})
