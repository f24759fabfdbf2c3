"""Each reading and figure of V4, with figures worked by hand from table 2."""

from datetime import date
from decimal import Decimal

import msgspec
import pytest

from rating_engine import RULEBOOKS
from rating_engine.timeline import BEGINNING, DatedValues
from rating_engine.values import Game, RatingChange
from tests.rating_engine.office import (
    GOOD_TERMS,
    Office,
    all_play_all,
    card,
    ks,
    listed,
    status_and_rating,
)


def amended(system, field, players=None, **values):
    """An office that has had these values from the beginning."""
    return Office(system, field, players, [DatedValues(BEGINNING, values)])


@pytest.mark.parametrize(
    ("system", "own", "field", "cap", "change"),
    [
        ("chess-amateur", 1500, 2000, 200, 10 * (100 - 24)),
        ("chess-amateur", 2000, 1500, 200, 10 * (100 - 76)),
        ("draughts-100", 2350, 2050, 150, 15 * (200 - 2 * 70)),
        ("chess-local", 1400, 1900, None, 15 * (100 - 4)),
    ],
)
def test_the_cap_limits_the_difference_in_every_system(system, own, field, cap, change):
    assert amended(system, field, {1: own}, cap=cap).swiss(card(1, "W"))[1].change == change


def test_the_cap_applies_to_the_whole_field_too():
    office = amended("chess-amateur", 1500, {1: 1900}, cap=100)
    result = office.round_robin(all_play_all([1, 11, 12, 13]))[1]
    assert result.expected == 4 * 64 - 50  # 1900 − 1600 counts as 100.


def test_each_event_is_rounded_and_a_negative_half_goes_up():
    # A difference of 190 gives .75, so each draw is 10 × (.5 − .75) = −2.5.
    for rounding, rating in (("list", 1685), ("event", 1686)):
        office = amended("chess-amateur", 1500, {1: 1690}, rounding=rounding)
        office.rate(card(1, "D"))
        steps = office.rate(card(1, "D"))[1].rating_change
        assert office.issue()[1].rating == rating
    assert (steps.change, steps.unrounded) == (-200, -250)


@pytest.mark.parametrize(("system", "change"), [("chess-local", 800), ("draughts-64", 1500)])
def test_every_system_rounds_by_event(system, change):
    office = amended(system, 1900, {1: 1897}, rounding="event")  # .50, so 7.5 and 15.
    assert office.swiss(card(1, "W"))[1].rating_change.unrounded in (750, 1500)
    assert office.swiss(card(1, "W"))[1].change == change


def test_the_champion_is_protected_before_rounding():
    office = amended("draughts-100", 2300, {1: 2305}, rounding="event")  # 15 × (1 − 1.02) = −.3
    result = office.swiss(card(1, "D"), facts={1: {"rank": 1}})[1]
    assert (result.change, result.rule) == (0, "champion")


def test_table_2_is_read_for_each_opponent():
    players = {1: 1600, 11: 1200, 12: 1700}  # .92 and .36; their average would give .70.
    result = amended("chess-amateur", 1500, players, expectation="game").rate(card(1, "WD"))[1]
    assert (result.expected, result.change) == (128, 10 * (150 - 128))


def test_each_game_has_its_own_k_expectation_and_cap():
    players = {1: listed(1600, games=29), 11: 1100, 12: 1700, 13: 1600}
    result = amended("chess-local", 1500, players, expectation="game").rate(card(1, "WDL"))[1]
    assert result.change == 25 * (100 - 89) + 15 * (50 - 36) + 15 * (0 - 50)
    assert result.rule == "capped"


def test_in_draughts_each_games_expectation_is_doubled():
    players = {1: 2300, 11: 2100, 12: 2400}  # .76 and .36
    result = amended("draughts-100", 2200, players, expectation="game").swiss(card(1, "WD"))[1]
    assert (result.expected, result.change) == (224, 15 * (300 - 224))


def test_first_ratings_and_the_whole_field_keep_their_average():
    players = {1: 1900, 11: 1200}
    games = all_play_all([1, 11, 12, 13])
    by_game = amended("chess-amateur", 1500, players, expectation="game").round_robin(games)
    assert by_game == Office("chess-amateur", 1500, players).round_robin(games)
    office = amended("draughts-100", 2200, {11: 2500}, expectation="game", cap=10)
    assert office.swiss(card(1, "DLL"))[1].first_rating == 2300 - 273  # p = .17


@pytest.mark.parametrize("system", ["chess-local", "draughts-100"])
@pytest.mark.parametrize(("games", "k"), [(29, 25), (30, 15)])
def test_the_count_before_an_event_sets_k_for_all_of_it(system, games, k):
    office = amended(system, 1900, {1: listed(1900, games=games)}, k_by="event")
    assert ks(office.swiss(card(1, "WWW"))[1]) == [(k, 3)]
    assert ks(office.swiss(card(1, "W"))[1]) == [(15, 1)]


def test_anyone_under_the_count_in_force_has_k_new_unless_k_high_has_applied():
    values = {"new_games": 50, "k_new": 40, "k": 20, "k_high": 20}
    office = amended("draughts-100", 2401, {1: 2300, 2: 2401}, **values)
    results = office.swiss([*card(1, "W"), *card(2, "L", [12])])
    assert (ks(results[1]), ks(results[2])) == ([(40, 1)], [(20, 1)])
    assert office.issue()[2].rating == 2381
    assert ks(office.swiss(card(2, "W"), start=date(2025, 8, 1))[2]) == [(20, 1)]


def test_a_round_robin_can_be_rated_as_a_swiss():
    games = all_play_all([1, 11, 12, 13])
    office = amended("chess-amateur", 1500, {1: 1900}, round_robin="swiss")
    assert office.round_robin(games)[1].expected == 3 * 92
    assert Office("chess-amateur", 1500, {1: 1900}).round_robin(games)[1].expected == 4 * 85 - 50


def test_an_unprotected_champion_loses_rating():
    office = amended("draughts-100", 2100, {1: 2300}, champion="unprotected")
    result = office.swiss(card(1, "D"), facts={1: {"rank": 1}})[1]
    assert (result.change, result.rule) == (15 * (100 - 152), "")


def test_every_event_can_be_a_founding_one():
    games = all_play_all([1, 2, 3, 4], wins=[(1, 2)])
    office = amended("draughts-100", 2200, founding="always", base_men=2100)
    result = office.round_robin(games)[1]
    assert (result.first_rating, result.rule, office.findings) == (2113, "founding", [])


def test_a_rounds_two_games_can_count_separately():
    games = [Game(1, 1, 11, 2), Game(1, 11, 1, 1)]
    separate = amended("draughts-64", 2200, {1: 2200}, two_games="separate").swiss(games)[1]
    joined = Office("draughts-64", 2200, {1: 2200}).swiss(games)[1]
    assert (len(separate.counted), separate.halves, separate.change) == (2, 3, 1500)
    assert (len(joined.counted), joined.halves) == (1, 2)


def test_the_floor_governs_fmjd_ratings_first_ratings_and_removal_but_not_the_base():
    office = amended("draughts-100", 1950, {3: 1900, 4: 1901}, floor_men=1900)
    results = office.swiss([*card(1, "D"), *card(2, "D" * 9)], facts={1: {"outside": 1950}})
    assert results[1].basis == "fmjd"
    ratings = office.issue()
    assert [ratings[no].rating for no in (1, 2, 3, 4)] == [1950, 1950, None, 1901]
    assert office.timeline.on(BEGINNING).parameters.base_men == 2000


def test_idle_years_leave_the_four_years_as_they_are():
    office = amended("draughts-100", 2200, {1: 2350, 2: 2250}, idle_years=3)
    assert office.issue(date(2028, 1, 1))[2].rating == 2250
    ratings = office.issue()
    assert [status_and_rating(ratings[no]) for no in (1, 2)] == [
        ("inactive", 2350),
        ("removed", None),
    ]
    assert office.issue(date(2029, 7, 1))[1].status == "removed"


def test_the_four_years_come_first_if_the_idle_years_are_more():
    office = amended("draughts-100", 2200, {1: 2350, 2: 2250}, idle_years=6)
    ratings = office.issue(date(2029, 1, 1))
    assert [ratings[no].status for no in (1, 2)] == ["active", "active"]
    ratings = office.issue()
    assert [ratings[no].status for no in (1, 2)] == ["removed", "removed"]


def test_the_conditions_and_the_fee_follow_their_figures():
    rulebook = RULEBOOKS["chess-amateur"].amended(
        small_event_players=20, large_event_rounds=11, minutes=45, increment=10, fee_percent=2_50
    )

    def breaches(players, **terms):
        return [each.code for each in rulebook.check_terms(GOOD_TERMS.replace(**terms), players)]

    assert (breaches(20), breaches(21)) == ([], ["rounds"])
    assert breaches(20, minutes=44, increment=9) == ["time"]
    assert breaches(20, minutes=45, increment=0) == breaches(20, minutes=25, increment=10) == []
    assert rulebook.fee(Decimal("1001")) == Decimal("25.03")


def test_the_annex_and_the_lowest_rating_are_figures():
    office = amended("chess-local", 1500, {2: 90}, annex_hope=1400, lowest_rating=100)
    assert office.rate(card(1, "D" * 9), annex="全国希望杯赛")[1].first_rating == 1400
    assert office.issue()[2].rating == 100


def test_a_change_stored_before_the_readings_equals_the_one_worked_out_now():
    steps = Office("chess-amateur", 1500, {1: 1500}).rate(card(1, "W"))[1].rating_change
    stored = b'["swiss",1500,1500,0,50,50,2,[[10,1,2,"fixed"]],500]'
    assert msgspec.json.decode(stored, type=RatingChange) == steps
