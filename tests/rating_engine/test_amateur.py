from datetime import date
from decimal import Decimal

import pytest

from rating_engine import RULEBOOKS
from tests.rating_engine.office import (
    Office,
    all_play_all,
    card,
    listed,
    paper_findings,
    status_rating_games,
    term_findings,
)

SYSTEM = "chess-amateur"


@pytest.mark.parametrize(
    ("title", "men", "women"),
    [
        ("", 1500, 1300),
        ("七级棋士", 1500, 1300),
        ("六级棋士", 1550, 1350),
        ("一级棋士", 1800, 1600),
        ("候补棋协大师", 1850, 1650),
        ("棋协大师", 1900, 1700),
    ],
)
def test_a1_an_unlisted_player_plays_at_their_base_for_themselves_and_their_opponent(
    title, men, women
):
    results = Office(SYSTEM, 1500).rate(
        card(1, "D", [2]), facts={1: {"title": title}, 2: {"title": title, "female": True}}
    )
    assert (results[1].rating, results[1].average) == (men, women)


def test_a1_a_newcomer_starts_from_the_base_of_their_first_event():
    office = Office(SYSTEM, 1500, {12: 1900})
    office.rate(card(1, "L"))
    assert office.rate(card(1, "D", [12]), facts={1: {"title": "棋协大师"}})[1].rating == 1900
    assert status_rating_games(office.issue()[1]) == ("active", 1495, 2)


def test_a2_a_swiss_has_k_10_no_cap_and_no_champions_rule():
    result = Office(SYSTEM, 1500, {1: 1900}).rate(card(1, "WWD"), facts={1: {"rank": 1}})[1]
    assert (result.expected, result.change) == (3 * 92, -260)


@pytest.mark.parametrize("cycles", [1, 2])
def test_a2_a_round_robin_uses_the_average_of_all(cycles):
    result = Office(SYSTEM, 1500, {1: 1700}).round_robin(all_play_all([1, 11, 12, 13]) * cycles)[1]
    assert (result.average, result.expected, result.change) == (
        1550,
        230 * cycles,
        -800 * cycles,
    )  # 4 × .70 − ½


@pytest.mark.parametrize(
    ("last_played", "rating"), [(date(2023, 2, 1), 2400), (date(2023, 1, 31), None)]
)
def test_a3_two_idle_years_remove_any_rating(last_played, rating):
    assert (
        Office(SYSTEM, 1500, {1: listed(2400, last_played=last_played)}).issue()[1].rating == rating
    )


def test_a3_the_player_starts_again_at_their_base_with_no_games():
    office = Office(SYSTEM, 1500, {1: listed(1800, last_played=date(2022, 1, 1))})
    office.issue()
    office.rate(card(1, "W"))
    assert status_rating_games(office.issue()[1]) == ("active", 1505, 1)


@pytest.mark.parametrize(
    ("collected", "fee"),
    [("1000", "30.00"), ("100.50", "3.02"), ("100.49", "3.01"), ("1.50", "0.05")],
)
def test_a4_the_fee_is_three_percent_to_the_fen(collected, fee):
    assert str(RULEBOOKS[SYSTEM].fee(Decimal(collected))) == fee


@pytest.mark.parametrize(
    ("terms", "breach"),
    [
        ({"players": 50, "rounds": 7}, None),
        ({"players": 50, "rounds": 6}, "rounds"),
        ({"players": 51, "rounds": 8}, "rounds"),
        ({"players": 51, "rounds": 9}, None),
        ({"minutes": 30, "increment": 0}, None),
        ({"minutes": 29, "increment": 4}, "time"),
        ({"minutes": 25, "increment": 5}, None),
        ({"minutes": 24, "increment": 30}, "time"),
        ({"level": "unit"}, None),
    ],
)
def test_a5_rounds_and_time(terms, breach):
    assert term_findings(SYSTEM, **terms) == ([("breach", breach)] if breach else [])


def test_a5_the_organiser_must_be_qualified_and_the_fee_paid():
    assert paper_findings(SYSTEM, organiser_qualified=False) == [("breach", "organiser")]
    assert paper_findings(SYSTEM, fee_paid=False) == [("breach", "fee")]
