"""The draughts regulation's figures."""

from collections.abc import Iterator
from typing import Annotated

from rating_engine import common_parameters as common
from rating_engine.parameter_kinds import Choice, Figure
from rating_engine.wording import gettext_noop as _

POINTS_FOR_WIN = 2  # 5(2)8

QUOTAS = "6(5)–6(7)"

CHAMPION = Choice(
    _("Whether the champion can lose rating"),
    "5(2)7",
    {
        "protected": _("The champion is protected"),
        "unprotected": _("The champion is not protected"),
    },
)
FOUNDING = Choice(
    _("Which events are founding events"),
    "5(2)6",
    {"marked": _("Those that an officer marks"), "always": _("Every event")},
)
TWO_GAMES = Choice(
    _("How a pair's two games in a round count"),
    "6(2)",
    {"joined": _("As one game"), "separate": _("As two games")},
)


class DraughtsParameters(common.AssociationParameters, frozen=True, kw_only=True):
    """The defaults are those of 100 squares."""

    list_months: Annotated[tuple[int, ...], common.list_months("2")] = (1, 7)
    idle_years: Annotated[int, common.idle_years("2(1)")] = 2
    removal_years: Annotated[
        int,
        Figure(
            _("Years without a game before any rating is removed"),
            "2(2)",
            highest=common.MOST_IDLE_YEARS,
        ),
    ] = 4
    inactive_from_men: Annotated[
        int, Figure(_("Lowest rating that may go inactive, men"), "2(2)")
    ] = 2300
    inactive_from_women: Annotated[
        int, Figure(_("Lowest rating that may go inactive, women"), "2(2)")
    ] = 2100
    floor_men: Annotated[int, Figure(_("Rating floor, men"), "2(3)", lowest=0)] = 2000
    floor_women: Annotated[int, Figure(_("Rating floor, women"), "2(3)", lowest=0)] = 1800
    first_games: Annotated[int, common.first_games("2(5)")] = 9
    first_years: Annotated[
        int, Figure(_("Years over which results add up to a first rating"), "2(5)", highest=50)
    ] = 2
    first_opponents: Annotated[
        int, Figure(_("Rated opponents that an unrated player must meet"), "2(5)", highest=30)
    ] = 3
    k: Annotated[int, common.k("5(2)2")] = 15
    k_new: Annotated[int, common.k_new("5(2)2")] = 25
    new_games: Annotated[int, common.new_games("5(2)2")] = 30
    k_high: Annotated[int, Figure(_("K for high ratings"), "5(2)2", highest=common.HIGHEST_K)] = 10
    high_above_men: Annotated[int, Figure(_("A rating is high above this, men"), "5(2)2")] = 2400
    high_above_women: Annotated[int, Figure(_("A rating is high above this, women"), "5(2)2")] = (
        2200
    )
    base_men: Annotated[int, common.base_men("5(2)6")] = 2000
    base_women: Annotated[int, common.base_women("5(2)6")] = 1800
    first_bonus: Annotated[int, common.first_bonus("5(3)")] = 12_50
    small_event_players: Annotated[int, common.small_event_players("6(1)")] = 20
    small_event_rounds: Annotated[int, common.small_event_rounds("6(1)")] = 5
    large_event_rounds: Annotated[int, common.large_event_rounds("6(1)")] = 7
    minutes: Annotated[int, common.minutes("6(2)")] = 60
    minutes_with_increment: Annotated[int, common.minutes_with_increment("6(2)")] = 30
    increment: Annotated[int, common.increment("6(2)")] = 30
    quota_players: Annotated[
        int, Figure(_("Players from which an event needs no quota"), QUOTAS, highest=1000)
    ] = 10
    quota_rated: Annotated[
        int, Figure(_("Rated players that a smaller event needs"), QUOTAS, highest=1000)
    ] = 4
    quota_one_in: Annotated[
        int,
        Figure(_("In a round robin, one player in this many must be rated"), QUOTAS, highest=100),
    ] = 3
    quota_fmjd_men: Annotated[
        int,
        Figure(_("FMJD-rated men who exempt a round robin from the quotas"), QUOTAS, highest=100),
    ] = 3
    quota_fmjd_women: Annotated[
        int,
        Figure(
            _("FMJD-rated women who exempt a women's round robin from the quotas"),
            QUOTAS,
            highest=100,
        ),
    ] = 2
    deadline_days: Annotated[int, common.deadline_days("9")] = 10
    cap: Annotated[int | None, common.cap("D5")] = None
    k_by: Annotated[str, common.K_BY] = "game"
    champion: Annotated[str, CHAMPION] = "protected"
    founding: Annotated[str, FOUNDING] = "marked"

    def in_order(self) -> Iterator[tuple[str, str]]:
        yield from super().in_order()
        yield "quota_rated", "quota_players"

    def base(self, female: bool) -> int:
        return self.base_women if female else self.base_men

    def floor(self, female: bool) -> int:
        return self.floor_women if female else self.floor_men

    def inactive_from(self, female: bool) -> int:
        return self.inactive_from_women if female else self.inactive_from_men

    def high_above(self, female: bool) -> int:
        return self.high_above_women if female else self.high_above_men


class SixtyFourParameters(DraughtsParameters, frozen=True, kw_only=True):
    minutes: Annotated[int, common.minutes("6(2)")] = 30
    minutes_with_increment: Annotated[int, common.minutes_with_increment("6(2)")] = 20
    increment: Annotated[int, common.increment("6(2)")] = 15
    two_games: Annotated[str, TWO_GAMES] = "joined"
