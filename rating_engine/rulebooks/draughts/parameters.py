"""The draughts regulation's figures."""

from typing import Annotated

from rating_engine.parameters import Article, Parameters

POINTS_FOR_WIN = 2  # 5(2)8


class DraughtsParameters(Parameters, frozen=True, kw_only=True):
    """The defaults are those of 100 squares."""

    list_months: Annotated[tuple[int, ...], Article("2")] = (1, 7)
    idle_years: Annotated[int, Article("2(1)")] = 2
    removal_years: Annotated[int, Article("2(2)")] = 4
    inactive_from_men: Annotated[int, Article("2(2)")] = 2300
    inactive_from_women: Annotated[int, Article("2(2)")] = 2100
    floor_men: Annotated[int, Article("2(3)")] = 2000
    floor_women: Annotated[int, Article("2(3)")] = 1800
    first_games: Annotated[int, Article("2(5)")] = 9
    first_years: Annotated[int, Article("2(5)")] = 2
    first_opponents: Annotated[int, Article("2(5)")] = 3
    k: Annotated[int, Article("5(2)2")] = 15
    k_new: Annotated[int, Article("5(2)2")] = 25
    new_games: Annotated[int, Article("5(2)2")] = 30
    k_high: Annotated[int, Article("5(2)2")] = 10
    high_above_men: Annotated[int, Article("5(2)2")] = 2400
    high_above_women: Annotated[int, Article("5(2)2")] = 2200
    base_men: Annotated[int, Article("5(2)6")] = 2000
    base_women: Annotated[int, Article("5(2)6")] = 1800
    # For each point above 50%, in hundredths.
    first_bonus: Annotated[int, Article("5(3)")] = 1250
    small_event_players: Annotated[int, Article("6(1)")] = 20
    small_event_rounds: Annotated[int, Article("6(1)")] = 5
    large_event_rounds: Annotated[int, Article("6(1)")] = 7
    minutes: Annotated[int, Article("6(2)")] = 60
    minutes_with_increment: Annotated[int, Article("6(2)")] = 30
    increment: Annotated[int, Article("6(2)")] = 30
    # An event of under `quota_players` needs `quota_rated` rated players.
    quota_players: Annotated[int, Article("6(5)–6(7)")] = 10
    quota_rated: Annotated[int, Article("6(5)–6(7)")] = 4
    # In a complete round robin, one player in this many must be rated.
    quota_one_in: Annotated[int, Article("6(5)–6(7)")] = 3
    quota_fmjd_men: Annotated[int, Article("6(5)–6(7)")] = 3
    quota_fmjd_women: Annotated[int, Article("6(5)–6(7)")] = 2
    deadline_days: Annotated[int, Article("9")] = 10

    def base(self, female: bool) -> int:
        return self.base_women if female else self.base_men

    def floor(self, female: bool) -> int:
        return self.floor_women if female else self.floor_men

    def inactive_from(self, female: bool) -> int:
        return self.inactive_from_women if female else self.inactive_from_men

    def high_above(self, female: bool) -> int:
        return self.high_above_women if female else self.high_above_men


HUNDRED_SQUARES = DraughtsParameters()
SIXTY_FOUR_SQUARES = DraughtsParameters(minutes=30, minutes_with_increment=20, increment=15)
