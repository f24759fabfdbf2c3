"""The local regulation's figures."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

from rating_engine import common_parameters as common
from rating_engine.parameter_kinds import Figure
from rating_engine.wording import gettext_noop as _

LEVELS = ("unit", "county", "city", "province", "national")  # Of authority, lowest first.

# The parameter that holds the standard (Cm) of each national event (7(7)).
ANNEX = {
    "全国少儿冠军赛": "annex_junior",
    "李成智杯（10岁以下组）": "annex_li_10",
    "李成智杯（11–12岁组）": "annex_li_12",
    "李成智杯（13–14岁组）": "annex_li_14",
    "李成智杯（15–18岁组）": "annex_li_18",
    "全国中学生冠军赛": "annex_secondary",
    "全国棋校冠军赛": "annex_chess_schools",
    "全国棋协大师赛": "annex_masters",
    "全国希望杯赛": "annex_hope",
    "全国传统校比赛": "annex_traditional",
}


class LocalParameters(common.EloParameters, frozen=True, kw_only=True):
    list_months: Annotated[tuple[int, ...], common.list_months("9")] = (1,)
    # A rating above a province's ceiling is the national office's (6).
    ceiling_province: Annotated[
        int, Figure(_("Highest rating that a province publishes"), "2–5")
    ] = 2000
    ceiling_city: Annotated[int, Figure(_("Highest rating that a city publishes"), "2–5")] = 1600
    ceiling_county: Annotated[int, Figure(_("Highest rating that a county publishes"), "2–5")] = (
        1200
    )
    ceiling_unit: Annotated[int, Figure(_("Highest rating that a unit publishes"), "2–5")] = 800
    first_rounds: Annotated[
        int, Figure(_("Rounds that a first rating needs"), "7(2)", highest=30)
    ] = 9
    # Each side's minutes and its increment in seconds, added up: 60 is two hours a game.
    first_minutes: Annotated[
        int,
        Figure(
            _("Minutes a side that a first rating needs, increment included"), "7(3)", highest=300
        ),
    ] = 60
    first_games: Annotated[int, common.first_games("L2")] = 7
    first_lowest: Annotated[int, Figure(_("Lowest first rating"), "L2")] = 401
    standard_province: Annotated[int, Figure(_("Standard (Cm) of a province's events"), "7(4)")] = (
        1601
    )
    standard_city: Annotated[int, Figure(_("Standard (Cm) of a city's events"), "7(4)")] = 1201
    standard_county: Annotated[int, Figure(_("Standard (Cm) of a county's events"), "7(4)")] = 801
    standard_unit: Annotated[int, Figure(_("Standard (Cm) of a unit's events"), "7(4)")] = 401
    first_bonus: Annotated[int, common.first_bonus("7(5)")] = 12_50
    k: Annotated[int, common.k("8")] = 15
    k_new: Annotated[int, common.k_new("8")] = 25
    new_games: Annotated[int, common.new_games("8")] = 30
    cap: Annotated[int | None, common.cap("8")] = 350
    lowest_rating: Annotated[int, Figure(_("Lowest rating"), "L4")] = 1
    annex_junior: Annotated[int, Figure(_("Cm of 全国少儿冠军赛"), "7(7)")] = 1601
    annex_li_10: Annotated[int, Figure(_("Cm of 李成智杯（10岁以下组）"), "7(7)")] = 1201
    annex_li_12: Annotated[int, Figure(_("Cm of 李成智杯（11–12岁组）"), "7(7)")] = 1401
    annex_li_14: Annotated[int, Figure(_("Cm of 李成智杯（13–14岁组）"), "7(7)")] = 1601
    annex_li_18: Annotated[int, Figure(_("Cm of 李成智杯（15–18岁组）"), "7(7)")] = 1801
    annex_secondary: Annotated[int, Figure(_("Cm of 全国中学生冠军赛"), "7(7)")] = 1801
    annex_chess_schools: Annotated[int, Figure(_("Cm of 全国棋校冠军赛"), "7(7)")] = 1801
    annex_masters: Annotated[int, Figure(_("Cm of 全国棋协大师赛"), "7(7)")] = 1801
    annex_hope: Annotated[int, Figure(_("Cm of 全国希望杯赛"), "7(7)")] = 1601
    annex_traditional: Annotated[int, Figure(_("Cm of 全国传统校比赛"), "7(7)")] = 1601
    k_by: Annotated[str, common.K_BY] = "game"

    def in_order(self) -> Iterator[tuple[str, str]]:
        yield from pairwise(f"ceiling_{level}" for level in self.ceilings)
        yield "lowest_rating", "ceiling_unit"
        yield "lowest_rating", "first_lowest"
        yield "first_lowest", "ceiling_province"
        for level in self.standards:
            yield f"standard_{level}", "ceiling_province"
        for name in ANNEX.values():
            yield name, "ceiling_province"

    @property
    def annex(self) -> dict[str, int]:
        return {event: getattr(self, name) for event, name in ANNEX.items()}

    @property
    def ceilings(self) -> dict[str, int]:
        return {
            "unit": self.ceiling_unit,
            "county": self.ceiling_county,
            "city": self.ceiling_city,
            "province": self.ceiling_province,
        }

    @property
    def standards(self) -> dict[str, int]:
        return {
            "unit": self.standard_unit,
            "county": self.standard_county,
            "city": self.standard_city,
            "province": self.standard_province,
        }
