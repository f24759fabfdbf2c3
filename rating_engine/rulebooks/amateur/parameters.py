"""The amateur regulation's figures."""

from typing import Annotated

from rating_engine.parameters import Article, Parameters

# The title grades that raise a base rating, lowest first (6(5)).
TITLES = (
    "六级棋士",
    "五级棋士",
    "四级棋士",
    "三级棋士",
    "二级棋士",
    "一级棋士",
    "候补棋协大师",
    "棋协大师",
)
TITLE_STEPS = {title: steps for steps, title in enumerate(TITLES, 1)}


class AmateurParameters(Parameters, frozen=True, kw_only=True):
    list_months: Annotated[tuple[int, ...], Article("2")] = (2, 4, 6, 8, 10, 12)
    idle_years: Annotated[int, Article("2")] = 2
    fee_percent: Annotated[int, Article("4(2)")] = 3
    k: Annotated[int, Article("6(1)")] = 10
    base_men: Annotated[int, Article("6(5)")] = 1500
    base_women: Annotated[int, Article("6(5)")] = 1300
    title_step: Annotated[int, Article("6(5)")] = 50
    small_event_players: Annotated[int, Article("7(2)")] = 50
    small_event_rounds: Annotated[int, Article("7(2)")] = 7
    large_event_rounds: Annotated[int, Article("7(2)")] = 9
    minutes: Annotated[int, Article("7(3)")] = 30
    minutes_with_increment: Annotated[int, Article("7(3)")] = 25
    increment: Annotated[int, Article("7(3)")] = 5
    deadline_days: Annotated[int, Article("9")] = 10

    def base(self, female: bool, title: str) -> int:
        """Returns the rating of a player who is not on the list (A1)."""
        untitled = self.base_women if female else self.base_men
        return untitled + self.title_step * TITLE_STEPS.get(title, 0)
