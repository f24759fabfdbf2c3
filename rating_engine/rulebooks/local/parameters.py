"""The local regulation's figures."""

from typing import Annotated

from rating_engine.parameters import Article, Parameters

LEVELS = ("unit", "county", "city", "province", "national")  # Of authority, lowest first.

# The standard (Cm) of each national event (7(7)).
ANNEX = {
    "全国少儿冠军赛": 1601,
    "李成智杯（10岁以下组）": 1201,
    "李成智杯（11–12岁组）": 1401,
    "李成智杯（13–14岁组）": 1601,
    "李成智杯（15–18岁组）": 1801,
    "全国中学生冠军赛": 1801,
    "全国棋校冠军赛": 1801,
    "全国棋协大师赛": 1801,
    "全国希望杯赛": 1601,
    "全国传统校比赛": 1601,
}


class LocalParameters(Parameters, frozen=True, kw_only=True):
    list_months: Annotated[tuple[int, ...], Article("9")] = (1,)
    # A rating above a province's ceiling is the national office's (6).
    ceiling_province: Annotated[int, Article("2–5")] = 2000
    ceiling_city: Annotated[int, Article("2–5")] = 1600
    ceiling_county: Annotated[int, Article("2–5")] = 1200
    ceiling_unit: Annotated[int, Article("2–5")] = 800
    first_rounds: Annotated[int, Article("7(2)")] = 9
    # Each side's minutes and its increment in seconds, added up: 60 is two hours a game.
    first_minutes: Annotated[int, Article("7(3)")] = 60
    first_games: Annotated[int, Article("L2")] = 7
    first_lowest: Annotated[int, Article("L2")] = 401
    standard_province: Annotated[int, Article("7(4)")] = 1601
    standard_city: Annotated[int, Article("7(4)")] = 1201
    standard_county: Annotated[int, Article("7(4)")] = 801
    standard_unit: Annotated[int, Article("7(4)")] = 401
    # For each half point above 50%, in hundredths.
    first_bonus: Annotated[int, Article("7(5)")] = 1250
    k: Annotated[int, Article("8")] = 15
    k_new: Annotated[int, Article("8")] = 25
    new_games: Annotated[int, Article("8")] = 30
    cap: Annotated[int, Article("8")] = 350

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
