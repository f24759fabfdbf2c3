"""The amateur regulation's figures."""

from typing import Annotated

from rating_engine import common_parameters as common
from rating_engine.parameter_kinds import Choice, Figure, Hundredths
from rating_engine.wording import gettext_noop as _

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

ROUND_ROBIN = Choice(
    _("How a complete round robin is rated"),
    "6(3)",
    {"field": _("From the average of all players"), "swiss": _("As a Swiss")},
)


class AmateurParameters(common.AssociationParameters, frozen=True, kw_only=True):
    list_months: Annotated[tuple[int, ...], common.list_months("2")] = (2, 4, 6, 8, 10, 12)
    idle_years: Annotated[int, common.idle_years("2")] = 2
    fee_percent: Annotated[
        int,
        Hundredths(_("Fee, as a percentage of the entry fees"), "4(2)", lowest=0, highest=100_00),
    ] = 3_00
    k: Annotated[int, common.k("6(1)")] = 10
    base_men: Annotated[int, common.base_men("6(5)")] = 1500
    base_women: Annotated[int, common.base_women("6(5)")] = 1300
    title_step: Annotated[
        int, Figure(_("Added to the base for each title grade"), "6(5)", lowest=0, highest=200)
    ] = 50
    small_event_players: Annotated[int, common.small_event_players("7(2)")] = 50
    small_event_rounds: Annotated[int, common.small_event_rounds("7(2)")] = 7
    large_event_rounds: Annotated[int, common.large_event_rounds("7(2)")] = 9
    minutes: Annotated[int, common.minutes("7(3)")] = 30
    minutes_with_increment: Annotated[int, common.minutes_with_increment("7(3)")] = 25
    increment: Annotated[int, common.increment("7(3)")] = 5
    deadline_days: Annotated[int, common.deadline_days("9")] = 10
    cap: Annotated[int | None, common.cap("A2")] = None
    round_robin: Annotated[str, ROUND_ROBIN] = "field"

    def base(self, female: bool, title: str) -> int:
        """Returns the rating of a player who is not on the list (A1)."""
        untitled = self.base_women if female else self.base_men
        return untitled + self.title_step * TITLE_STEPS.get(title, 0)
