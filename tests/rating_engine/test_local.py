from datetime import date

import pytest

from rating_engine import RULEBOOKS
from rating_engine.values import Terms
from tests.rating_engine.office import (
    Office,
    all_play_all,
    card,
    ks,
    listed,
    paper_findings,
    rating_and_games,
    reasons,
    status_and_rating,
    status_rating_games,
    term_findings,
)

SYSTEM = "chess-local"
NINE_DRAWS = card(1, "D" * 9)


@pytest.mark.parametrize(
    ("terms", "standard"),
    [
        (Terms(level="province"), 1601),
        (Terms(level="city"), 1201),
        (Terms(level="county"), 801),
        (Terms(level="unit"), 401),
        (Terms(level="city", cm=1300), 1300),
        (Terms(level="city", annex="全国棋校冠军赛"), 1201),
        (Terms(level="international"), None),
    ],
)
def test_cm_is_the_officers_or_else_the_levels(terms, standard):
    assert RULEBOOKS[SYSTEM].standard(terms) == standard


def test_cm_of_a_national_event_is_in_the_annex():
    rulebook = RULEBOOKS[SYSTEM]
    standards = [rulebook.standard(Terms(level="national", annex=name)) for name in rulebook.annex]
    assert standards == [1601, 1201, 1401, 1601, 1801, 1801, 1801, 1801, 1601, 1601]


def test_another_national_event_cannot_be_rated_without_a_cm():
    assert term_findings(SYSTEM) == [("error", "no-standard")]
    assert Office(SYSTEM, 1500).rate(NINE_DRAWS)[1].rule == "no-standard"


@pytest.mark.parametrize(("national", "seen_at", "games"), [(2000, 1500, 31), (2001, 2001, 30)])
def test_l1_a_national_rating_counts_for_the_opponent_and_nothing_is_kept(national, seen_at, games):
    office = Office(SYSTEM, 1500, {1: 1500})
    assert office.rate(card(1, "D"), facts={1: {"outside": national}})[11].average == seen_at
    assert rating_and_games(office.issue()[1]) == (1500, games)


@pytest.mark.parametrize(("start", "seen_at"), [(date(2025, 3, 5), None), (date(2025, 3, 6), 1201)])
def test_l1_a_first_rating_serves_from_the_day_after_its_event_and_g9_before(start, seen_at):
    office = Office(SYSTEM, 1201)
    office.rate(NINE_DRAWS, end=date(2025, 3, 5), level="city")
    results = office.rate(card(1, "W"), start=start, level="city")
    assert (results[11].average, results[1].change, results[1].first_rating) == (
        seen_at,
        1250,
        None,
    )


def test_l1_a_first_rating_serves_an_event_that_began_before_it_was_listed():
    office = Office(SYSTEM, 1201)
    office.rate(NINE_DRAWS, level="city")
    office.rate(card(1, "W"), start=date(2025, 5, 1))
    assert office.issue()[1].rating == 1214
    assert office.rate(card(1, "D"), start=date(2025, 12, 31))[11].average == 1201


@pytest.mark.parametrize(
    ("results", "first"),
    [("D" * 9, 1201), ("W" + "D" * 8, 1214), ("W" * 9, 1314), ("L" + "D" * 8, 1201 - 43)],
)
def test_l2_adds_25_a_point_above_half_or_takes_dp(results, first):
    assert Office(SYSTEM, 1900).rate(card(1, results), level="city")[1].first_rating == first


def test_l2_gives_first_ratings_where_nobody_is_rated():
    results = Office(SYSTEM, 1900).round_robin(all_play_all(range(1, 10)), level="county")
    assert {result.first_rating for result in results.values()} == {801}


@pytest.mark.parametrize(
    ("results", "terms", "rule"),
    [
        ("D" * 8, {"rounds": 8}, "short-event"),
        ("D" * 9, {"minutes": 30, "increment": 29}, "fast-event"),
        ("D" * 9, {"minutes": 30, "increment": 30}, ""),
        ("D" * 6, {}, "few-games"),
        ("D" * 7, {}, ""),
        ("L" * 9, {}, "no-points"),
        ("D" + "L" * 8, {}, ""),
        ("L" + "D" * 8, {"cm": 443}, "too-low"),
        ("L" + "D" * 8, {"cm": 444}, ""),
    ],
)
def test_l2_the_bars_to_a_first_rating(results, terms, rule):
    result = Office(SYSTEM, 1900).rate(card(1, results), level="city", **terms)[1]
    assert (result.rule, result.first_rating is None) == (rule, bool(rule))


@pytest.mark.parametrize(
    ("terms", "code"), [({"rounds": 8}, "short-event"), ({"minutes": 29}, "fast-event")]
)
def test_l2_a_short_or_fast_event_is_a_note_and_still_rates_established_players(terms, code):
    assert term_findings(SYSTEM, level="city", **terms) == [("note", code)]
    assert (
        Office(SYSTEM, 1500, {1: 1500}).rate(card(1, "W"), level="city", **terms)[1].change == 750
    )


def test_l2_the_games_of_a_first_rating_start_their_count():
    office = Office(SYSTEM, 1201)
    office.rate(NINE_DRAWS, level="city")
    assert ks(office.rate(card(1, "D" * 22), start=date(2025, 5, 1))[1]) == [(25, 21), (15, 1)]
    assert status_rating_games(office.issue()[1]) == ("active", 1201, 31)


@pytest.mark.parametrize(
    ("own", "difference", "rule"),
    [(1850, 350, ""), (1851, 350, "capped"), (1150, -350, ""), (900, -350, "capped")],
)
def test_l3_the_difference_is_limited_to_350(own, difference, rule):
    result = Office(SYSTEM, 1500, {1: own}).rate(card(1, "D"))[1]
    assert (result.rating_change.difference, result.rule, abs(result.change)) == (
        difference,
        rule,
        15 * 39,
    )


def test_l3_even_a_round_robin_counts_only_rated_opponents():
    result = Office(SYSTEM, 1500, {2: 1600}).round_robin(
        all_play_all([1, 2, 11, 12]), level="city"
    )[2]
    assert (result.expected, reasons(result)) == (2 * 64, ["unrated-opponent"])


def test_l4_nobody_lapses():
    assert status_and_rating(
        Office(SYSTEM, 1500, {1: listed(900, last_played=date(2001, 1, 1))}).issue()[1]
    ) == (
        "active",
        900,
    )


@pytest.mark.parametrize(
    ("own", "results", "rating", "rule"),
    [(1992, "W", 2000, ""), (1993, "W", 2000, "referred"), (8, "L", 1, ""), (7, "L", 1, "minimum")],
)
def test_l4_a_rating_is_held_between_1_and_2000(own, results, rating, rule):
    office = Office(SYSTEM, own, {1: own})
    office.rate(card(1, results))  # ±7.5
    entry = office.issue()[1]
    assert (entry.rating, entry.rule) == (rating, rule)


@pytest.mark.parametrize(
    ("level", "authority", "breach"),
    [
        ("city", "city", False),
        ("province", "city", True),
        ("international", "national", False),
        ("international", "province", True),
    ],
)
def test_l5_a_level_above_the_authoritys_is_a_breach(level, authority, breach):
    assert paper_findings(SYSTEM, level, authority_level=authority) == (
        [("breach", "level")] if breach else []
    )
