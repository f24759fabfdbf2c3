"""Each parameter that changes a figure applies from its date, and not a day earlier (V2).

Those that the office itself reads are in tests/publication/test_amended_conditions.py.
"""

from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

import pytest

from rating_engine import RULEBOOKS
from rating_engine.rulebooks.local.parameters import LocalParameters
from rating_engine.timeline import DatedValues
from rating_engine.values import Game
from tests.rating_engine.office import MARCH, Office, all_play_all, card, listed

AMATEUR = ["chess-amateur"]
LOCAL = ["chess-local"]
DRAUGHTS = ["draughts-100", "draughts-64"]
NEW_YEAR = date(2026, 1, 1)
WOMAN = {1: {"female": True}}


class Scene(NamedTuple):
    day: date  # The event's first, or the list's own.
    observe: Callable


class Case(NamedTuple):
    systems: list[str]
    name: str
    value: object
    scene: Scene
    before: object
    after: object


def event(read, games, field, players=None, **terms):
    """Reads a figure from the result of player 1, in an event that lasts five days."""

    def observe(system, amendments):
        return read(Office(system, field, players, amendments).rate(games, **terms)[1])

    return Scene(MARCH, observe)


def change(games, field, entry, **terms):
    return event(lambda result: result.change, games, field, {1: entry}, **terms)


def first(games, field=2200, **terms):
    return event(lambda result: result.first_rating, games, field, **terms)


def base(**terms):
    return event(lambda result: result.rating, card(1, "D"), 1500, **terms)


def on_list(entry, day=NEW_YEAR, events=None):
    """Reads the status and rating of player 1. `events` has their games, by first day."""

    def observe(system, amendments):
        office = Office(system, 2200, {1: entry} if entry else {}, amendments)
        for start, games in (events or {}).items():
            while office.timeline.list_after(max(office.lists)) <= start:
                office.issue()
            office.rate(games, start=start)
        listed_entry = office.issue(day)[1]
        return f"{listed_entry.status} {listed_entry.rating}"

    return Scene(day, observe)


def idle(rating, years, female=False):
    """An entry that has been idle for that many years and a month, at `NEW_YEAR`."""
    return listed(rating, female=female, last_played=date(2025 - years, 12, 1))


def round_robin(rated, fmjd=(), **facts):
    """Player 1 draws with 2, 3, 4, 5 and these rated players, of whom `fmjd` have that rating."""
    players = [1, 2, 3, 4, 5, *range(11, 11 + rated)]
    entrants = {no: facts | {"outside": 2200 if no in fmjd else None} for no in players}
    return first(all_play_all(players), format="round-robin", facts=entrants)


WIN = card(1, "W")
NINE_DRAWS = card(1, "D" * 9)
TWO_GAMES = [Game(1, 1, 11, 2), Game(1, 11, 1, 0)]
HIGH_WOMAN = listed(2200, female=True)
UNRATED_MET = [*card(1, "DDDD"), Game(5, 1, 2, 1)]
YEAR_APART = {date(2025, 1, 5): card(1, "DDDDD"), date(2026, 3, 1): card(1, "DDDD")}
JULY_2026 = date(2026, 7, 1)
FEBRUARY = date(2026, 2, 1)
ANNEX_PARAMETERS = [name for name in LocalParameters.__struct_fields__ if name.startswith("annex_")]


def annex_case(name):
    printed = RULEBOOKS["chess-local"]
    [title] = [each for each, cm in printed.amended(**{name: 999}).annex.items() if cm == 999]
    scene = first(NINE_DRAWS, annex=title)
    return Case(LOCAL, name, 999, scene, getattr(printed.parameters, name), 999)


# fmt: off
CASES = [
    Case(AMATEUR, "k", 20, change(WIN, 1500, 1500), 500, 1000),
    Case(AMATEUR, "cap", 100, change(WIN, 1900, 1500), 920, 640),
    Case(AMATEUR, "rounding", "event", change(WIN, 1900, 1500), 920, 900),
    Case(AMATEUR, "round_robin", "swiss",
         change(all_play_all([1, 11]), 1900, 1500, format="round-robin"), 520, 420),
    Case(AMATEUR, "base_men", 1600, base(), 1500, 1600),
    Case(AMATEUR, "base_women", 1400, base(facts=WOMAN), 1300, 1400),
    Case(AMATEUR, "title_step", 70, base(facts={1: {"title": "六级棋士"}}), 1550, 1570),
    Case(AMATEUR, "idle_years", 1, on_list(idle(1500, 1), FEBRUARY), "active 1500", "removed None"),
    Case(AMATEUR, "expectation", "game",
         event(lambda result: result.change, card(1, "DD"), 1500, {1: 1500, 12: 1900}), 520, 420),

    Case(LOCAL, "k", 20, change(WIN, 1500, 1500), 750, 1000),
    Case(LOCAL, "k_new", 40, change(WIN, 1500, listed(1500, games=0)), 1250, 2000),
    Case(LOCAL, "new_games", 31, change(WIN, 1500, 1500), 750, 1250),
    Case(LOCAL, "k_by", "event", change(card(1, "WW"), 1500, listed(1500, games=29)), 2000, 2500),
    Case(LOCAL, "cap", "none", change(WIN, 1900, 1500), 1335, 1380),
    Case(LOCAL, "rounding", "event", change(WIN, 1500, 1500), 750, 800),
    Case(LOCAL, "expectation", "game",
         event(lambda result: result.change, card(1, "DD"), 1500, {1: 1500, 12: 1800}), 600, 525),
    Case(LOCAL, "first_rounds", 10, first(NINE_DRAWS, level="city"), 1201, None),
    Case(LOCAL, "first_minutes", 121, first(NINE_DRAWS, level="city"), 1201, None),
    Case(LOCAL, "first_games", 10, first(NINE_DRAWS, level="city"), 1201, None),
    Case(LOCAL, "first_lowest", 402, first(NINE_DRAWS, level="unit"), 401, None),
    Case(LOCAL, "first_bonus", "20", first(card(1, "WWDDDDDDD"), level="city"), 1226, 1241),
    Case(LOCAL, "standard_province", 999, first(NINE_DRAWS, level="province"), 1601, 999),
    Case(LOCAL, "standard_city", 999, first(NINE_DRAWS, level="city"), 1201, 999),
    Case(LOCAL, "standard_county", 999, first(NINE_DRAWS, level="county"), 801, 999),
    Case(LOCAL, "standard_unit", 999, first(NINE_DRAWS, level="unit"), 401, 999),
    Case(LOCAL, "lowest_rating", 100, on_list(listed(50), date(2028, 1, 1)),
         "active 50", "active 100"),
    Case(LOCAL, "ceiling_province", 1900, on_list(listed(1950), date(2028, 1, 1)),
         "active 1950", "active 1900"),
    *map(annex_case, ANNEX_PARAMETERS),

    Case(DRAUGHTS, "k", 20, change(WIN, 2200, 2200), 1500, 2000),
    Case(DRAUGHTS, "k_new", 40, change(WIN, 2200, listed(2200, games=0)), 2500, 4000),
    Case(DRAUGHTS, "new_games", 31, change(WIN, 2200, 2200), 1500, 2500),
    Case(DRAUGHTS, "k_by", "event", change(card(1, "WW"), 2200, listed(2200, games=29)),
         4000, 5000),
    Case(DRAUGHTS, "k_high", 12, change(WIN, 2500, 2500), 1000, 1200),
    Case(DRAUGHTS, "high_above_men", 2199, change(WIN, 2200, 2200), 1500, 1000),
    Case(DRAUGHTS, "high_above_women", 2199, change(WIN, 2200, HIGH_WOMAN), 1500, 1000),
    Case(DRAUGHTS, "cap", 100, change(WIN, 2600, 2200), 2760, 1920),
    Case(DRAUGHTS, "rounding", "event", change(WIN, 2600, 2200), 2760, 2800),
    Case(DRAUGHTS, "expectation", "game",
         event(lambda result: result.change, card(1, "DD"), 2200, {1: 2200, 12: 2600}), 1560, 1260),
    Case(DRAUGHTS, "champion", "unprotected",
         change(card(1, "L"), 2200, 2200, facts={1: {"rank": 1}}), 0, -1500),
    Case(DRAUGHTS, "founding", "always", first(UNRATED_MET), 2200, 2160),
    Case(DRAUGHTS, "base_men", 2100, first(UNRATED_MET, founding=True), 2160, 2180),
    Case(DRAUGHTS, "base_women", 1900,
         first(UNRATED_MET, founding=True, facts={2: {"female": True}}), 2120, 2140),
    Case(DRAUGHTS, "first_bonus", "20", first(card(1, "WWDD")), 2225, 2240),
    Case(DRAUGHTS, "first_opponents", 5, first(card(1, "DDDD")), 2200, None),
    Case(DRAUGHTS, "quota_rated", 5, first(card(1, "DDDD")), 2200, None),
    Case(DRAUGHTS, "quota_players", 4, first(card(1, "DDD")), None, 2200),
    Case(DRAUGHTS, "quota_one_in", 2, round_robin(4), 2200, None),
    Case(DRAUGHTS, "quota_fmjd_men", 2, round_robin(3, fmjd=(11, 12)), None, 2200),
    Case(DRAUGHTS, "quota_fmjd_women", 1, round_robin(3, fmjd=(11,), female=True), None, 2200),
    Case(["draughts-64"], "two_games", "separate", change(TWO_GAMES, 2200, 2200), 1500, 3000),
    Case(DRAUGHTS, "floor_men", 2100, on_list(listed(2100), JULY_2026),
         "active 2100", "removed None"),
    Case(DRAUGHTS, "floor_women", 1900, on_list(listed(1900, female=True), JULY_2026),
         "active 1900", "removed None"),
    Case(DRAUGHTS, "idle_years", 4, on_list(idle(2350, 2), date(2027, 1, 1)),
         "inactive 2350", "active 2350"),
    Case(DRAUGHTS, "removal_years", 3, on_list(idle(2350, 3)), "inactive 2350", "removed None"),
    Case(DRAUGHTS, "inactive_from_men", 2400, on_list(idle(2350, 3)),
         "inactive 2350", "removed None"),
    Case(DRAUGHTS, "inactive_from_women", 2200, on_list(idle(2150, 3, female=True)),
         "inactive 2150", "removed None"),
    Case(DRAUGHTS, "first_games", 4, on_list(None, JULY_2026, {MARCH: card(1, "DDDD")}),
         "unrated None", "active 2200"),
    Case(DRAUGHTS, "first_years", 1, on_list(None, JULY_2026, YEAR_APART),
         "active 2200", "unrated None"),
]
# fmt: on


@pytest.mark.parametrize(
    ("system", "case"),
    [
        pytest.param(system, case, id=f"{system}-{case.name}")
        for case in CASES
        for system in case.systems
    ],
)
def test_a_value_applies_from_its_date_and_no_earlier(system, case):
    def seen_when_amended_from(day):
        return case.scene.observe(system, [DatedValues(day, {case.name: case.value})])

    assert seen_when_amended_from(case.scene.day + timedelta(1)) == case.before
    assert seen_when_amended_from(case.scene.day) == case.after
