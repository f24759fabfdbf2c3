"""The parameters that several regulations have. Each rulebook gives the article and the default."""

from collections.abc import Iterator
from typing import Annotated

from rating_engine.parameter_kinds import Choice, Figure, Hundredths, Months
from rating_engine.parameters import Parameters
from rating_engine.wording import gettext_noop as _

HIGHEST_K = 200
MOST_IDLE_YEARS = 20

ROUNDING = Choice(
    _("When changes are rounded"),
    "G5",
    {"list": _("Once for each list"), "event": _("After each event")},
)
EXPECTATION = Choice(
    _("How the expected score is found"),
    "G3",
    {"average": _("From the opponents' average"), "game": _("From each opponent in turn")},
)
K_BY = Choice(
    _("When a new player's K changes"),
    "G10",
    {"game": _("Game by game"), "event": _("Only between events")},
)


class EloParameters(Parameters, frozen=True, kw_only=True):
    """The parameters of the formulas that every regulation shares."""

    cap: int | None
    rounding: Annotated[str, ROUNDING] = "list"
    expectation: Annotated[str, EXPECTATION] = "average"


class AssociationParameters(EloParameters, frozen=True, kw_only=True):
    """Adds the conditions on rounds and time that the two associations set for an event."""

    small_event_players: int
    small_event_rounds: int
    large_event_rounds: int
    minutes: int
    minutes_with_increment: int
    increment: int

    def least_rounds(self, players: int) -> int:
        is_small = players <= self.small_event_players
        return self.small_event_rounds if is_small else self.large_event_rounds

    def in_order(self) -> Iterator[tuple[str, str]]:
        yield "small_event_rounds", "large_event_rounds"
        yield "minutes_with_increment", "minutes"


def list_months(article: str) -> Months:
    return Months(_("Months of the lists"), article)


def k(article: str) -> Figure:
    return Figure(_("Ordinary K"), article, highest=HIGHEST_K)


def k_new(article: str) -> Figure:
    return Figure(_("K for a player's first games"), article, highest=HIGHEST_K)


def new_games(article: str) -> Figure:
    return Figure(_("Games with a new player's K"), article, lowest=0, highest=1000)


def cap(article: str) -> Figure:
    return Figure(_("Limit on the rating difference"), article, may_be_none=True)


def base_men(article: str) -> Figure:
    return Figure(_("Base rating, men"), article)


def base_women(article: str) -> Figure:
    return Figure(_("Base rating, women"), article)


def idle_years(article: str) -> Figure:
    return Figure(
        _("Years without a game before a rating lapses"), article, highest=MOST_IDLE_YEARS
    )


def first_games(article: str) -> Figure:
    return Figure(_("Games that a first rating needs"), article, highest=100)


def first_bonus(article: str) -> Figure:
    label = _("Added to a first rating for each draw's worth of points above half")
    return Hundredths(label, article, lowest=0, highest=100_00)


def small_event_players(article: str) -> Figure:
    return Figure(_("Most players in a small event"), article, lowest=2, highest=1000)


def small_event_rounds(article: str) -> Figure:
    return Figure(_("Least rounds in a small event"), article, highest=30)


def large_event_rounds(article: str) -> Figure:
    return Figure(_("Least rounds in a larger event"), article, highest=30)


def minutes(article: str) -> Figure:
    return Figure(_("Least minutes a side"), article, highest=300)


def minutes_with_increment(article: str) -> Figure:
    return Figure(_("Least minutes a side, with an increment"), article, highest=300)


def increment(article: str) -> Figure:
    return Figure(_("Least increment, in seconds a move"), article, lowest=0, highest=300)


def deadline_days(article: str) -> Figure:
    return Figure(_("Days allowed for the report"), article, highest=365)
