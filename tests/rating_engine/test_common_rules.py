from datetime import date

import pytest

from rating_engine import RULEBOOKS
from rating_engine.cards import head_count
from rating_engine.dates import years_before
from rating_engine.timeline import Timeline
from rating_engine.values import FORFEIT, Event, Game
from tests.rating_engine.office import (
    GOOD_TERMS,
    MARCH,
    Office,
    all_play_all,
    card,
    ks,
    listed,
    paper_findings,
    rating_and_games,
    rating_games_date,
    reasons,
    status_and_rating,
    status_rating_games,
)

JULY = date(2025, 7, 1)


def test_g3_the_average_is_rounded_before_it_is_used():
    result = Office("chess-amateur", 1500, {1: 1504, 12: 1501}).rate(card(1, "DD"))[1]
    assert (result.average, result.rating_change.difference, result.rating_change.expectancy) == (
        1501,
        3,
        50,
    )


def test_g3_an_opponent_counts_once_per_game():
    assert (
        Office("chess-amateur", 1500, {12: 1800}).rate(card(1, "DDD", [11, 11, 12]))[1].average
        == 1600
    )


def test_g3_the_expectation_comes_from_the_average_and_not_from_each_game():
    result = Office("chess-amateur", 1500, {1: 1500, 12: 2300}).rate(card(1, "DD"))[1]
    assert result.expected == 2 * 8  # Game by game it would be .50 + .00.


@pytest.mark.parametrize("system", RULEBOOKS)
def test_g4_a_forfeit_is_neither_a_game_nor_activity(system):
    office = Office(system, 1900, {1: listed(1900, female=True), 2: listed(1900, female=True)})
    results = office.swiss([*card(1, "D"), Game(2, 1, 2, 2, FORFEIT)])
    assert (len(results[1].counted), results[1].change, reasons(results[1])) == (1, 0, [FORFEIT])
    assert (results[2].kept, results[2].change) == (False, None)
    assert rating_games_date(office.issue()[2]) == (1900, 30, date(2025, 1, 1))


def test_g4_an_entrant_without_a_game_is_not_in_the_head_count():
    assert (
        head_count(
            Event(1, MARCH, MARCH, GOOD_TERMS, [], [Game(1, 1, 2, 1), Game(2, 1, 3, 2, FORFEIT)])
        )
        == 2
    )


def test_g5_ratings_are_frozen_and_the_sum_is_rounded_once():
    office = Office("chess-amateur", 1500, {1: 1530})  # Each draw: 10 × (.5 − .54).
    results = [office.rate(card(1, "D"))[1] for _ in range(2)]
    assert [(each.rating, each.change) for each in results] == [(1530, -40)] * 2
    assert office.issue()[1].rating == 1529


@pytest.mark.parametrize(("own", "new"), [(1535, 1535), (1540, 1539), (1465, 1466), (1470, 1470)])
def test_g5_half_a_point_goes_up_whichever_way_the_rating_moves(own, new):
    office = Office("chess-amateur", 1500, {1: own})  # −0.5, −0.6, +0.5 and +0.4.
    office.rate(card(1, "D"))
    assert office.issue()[1].rating == new


@pytest.mark.parametrize(
    ("system", "end", "list_date"),
    [
        ("draughts-100", date(2025, 6, 30), JULY),
        ("draughts-64", JULY, date(2026, 1, 1)),
        ("chess-amateur", date(2025, 1, 31), date(2025, 2, 1)),
        ("chess-amateur", date(2025, 12, 1), date(2026, 2, 1)),
        ("chess-local", date(2025, 1, 1), date(2026, 1, 1)),
    ],
)
def test_g6_an_event_belongs_to_the_first_list_after_its_last_day(system, end, list_date):
    assert Timeline(RULEBOOKS[system]).list_after(end) == list_date


def test_g8_a_removed_player_resumes_from_the_figure_tested_even_under_the_floor():
    office = Office("draughts-100", 2010, {1: 2010})
    office.swiss(card(1, "L"))
    assert status_and_rating(office.issue()[1]) == ("removed", None)  # At 1995.
    result = office.swiss(card(1, "W"), start=date(2025, 6, 30))[1]
    assert (result.rating, result.change) == (2010, 1500)
    assert status_rating_games(office.issue()[1]) == ("active", 2010, 32)


def test_g8_the_new_list_tests_them_again():
    office = Office("draughts-100", 2010, {1: 2010})
    office.swiss(card(1, "L"))
    office.issue()
    office.swiss(card(1, "D"), start=date(2025, 6, 30))
    assert status_and_rating(office.issue()[1]) == ("removed", None)


def test_g8_one_played_game_is_enough_even_if_it_does_not_count():
    office = Office("draughts-100", 2100, {1: listed(2100, last_played=date(2023, 2, 1))})
    assert office.issue()[1].status == "removed"
    assert office.swiss(card(1, "D", [2]), start=date(2025, 6, 30))[1].change is None
    assert status_rating_games(office.issue()[1]) == ("active", 2100, 30)


@pytest.mark.parametrize(
    ("start", "entry"), [(date(2025, 1, 31), (1700, 31)), (date(2025, 2, 1), (1503, 1))]
)
def test_g8_does_not_bring_back_one_who_played_at_their_base(start, entry):
    office = Office("chess-amateur", 1700, {1: listed(1700, last_played=date(2023, 1, 15))})
    office.issue()
    office.rate(card(1, "D"), start=start)
    assert rating_and_games(office.issue()[1]) == entry  # At the base: 1500 + 10 × (.5 − .24).


def test_g9_in_draughts_the_player_has_an_ordinary_change_and_opponents_see_them_unrated():
    office = Office("draughts-100", 2401)
    office.swiss(card(1, "D" * 9))
    office.issue()
    results = office.swiss(card(1, "W"), start=date(2025, 6, 30))
    assert (results[1].rating, results[1].rating_change.own, ks(results[1]), results[1].change) == (
        None,
        2401,
        [(10, 1)],
        1000,
    )
    assert (results[11].change, reasons(results[11])) == (None, ["unrated-opponent"])


@pytest.mark.parametrize(
    ("results", "rule", "change"), [("DL", "champion", 0), ("LL", "zero-scorer", None)]
)
def test_g9_the_player_can_be_the_champion_or_a_zero_scorer(results, rule, change):
    office = Office("draughts-100", 2200)
    office.swiss(card(1, "D" * 9))
    office.issue()
    result = office.swiss(card(1, results), start=date(2025, 6, 30), facts={1: {"rank": 1}})[1]
    assert (result.rule, result.change) == (rule, change)


@pytest.mark.parametrize(
    ("behind", "factors", "change"),
    [
        (27, [(25, 3)], 1250),
        (28, [(25, 2), (15, 1)], 1750),
        (29, [(25, 1), (15, 2)], 1250),
        (30, [(15, 3)], 750),
    ],
)
def test_g10_k_is_set_game_by_game_in_round_order(behind, factors, change):
    result = Office("chess-local", 1500, {1: listed(1500, behind)}).rate(card(1, "WWL")[::-1])[1]
    assert (ks(result), result.change) == (factors, change)


def test_g10_only_counted_games_run_on_from_event_to_event():
    office = Office("chess-local", 1500, {1: listed(1500, 27)})
    office.rate(card(1, "DDD", [11, 2, 12]), level="city")
    assert ks(office.rate(card(1, "DD"))[1]) == [(25, 1), (15, 1)]


def test_g10_a_grid_goes_by_the_opponents_number_and_then_by_the_file():
    games = [Game(0, 20, 30, 1), Game(0, 20, 12, 2), Game(0, 12, 20, 2), Game(0, 11, 20, 1)]
    result = Office("chess-local", 1500).rate(games)[20]
    assert [(game.opponent, game.halves) for game in result.counted] == [
        (11, 1),
        (12, 2),
        (12, 0),
        (30, 1),
    ]


@pytest.mark.parametrize(("last_day", "status"), [(date(2025, 6, 30), "removed"), (JULY, "active")])
def test_g11_two_idle_years_end_on_the_day_before_the_list(last_day, status):
    office = Office("draughts-100", 2100, {1: listed(2100, last_played=last_day)})
    assert office.issue(date(2027, 7, 1))[1].status == status


def test_g11_an_event_counted_late_does_not_move_the_last_played_date_back():
    office = Office("draughts-100", 2100, {1: 2100})
    office.swiss(card(1, "D"), start=date(2025, 5, 1), end=date(2025, 5, 9))
    office.issue()
    office.swiss(card(1, "D"), start=MARCH)
    assert office.issue()[1].last_played == date(2025, 5, 9)


def test_g11_years_are_counted_back_from_a_leap_day():
    assert [years_before(date(2028, 2, 29), years) for years in (2, 4)] == [
        date(2026, 2, 28),
        date(2024, 2, 29),
    ]


FOUR = all_play_all([11, 12, 13, 14])


@pytest.mark.parametrize(
    ("games", "terms", "method"),
    [
        (FOUR, {}, "whole-field"),
        (FOUR * 2, {}, "whole-field"),
        ([*FOUR, *card(15, "LLLL", excluded=FORFEIT)], {}, "whole-field"),
        (FOUR[1:], {}, "swiss"),
        ([FOUR[0], *FOUR], {}, "swiss"),
        ([FOUR[0].replace(excluded=FORFEIT), *FOUR[1:]], {}, "swiss"),
        (FOUR, {"stages": 2}, "swiss"),
        (FOUR, {"format": "team"}, "swiss"),
    ],
)
def test_g12_a_round_robin_is_complete_if_declared_and_every_pair_met_equally_often(
    games, terms, method
):
    assert (
        Office("chess-amateur", 1500)
        .rate(games, **{"format": "round-robin", **terms})[11]
        .rating_change.method
        == method
    )


@pytest.mark.parametrize("system", ["draughts-100", "draughts-64", "chess-amateur"])
def test_g14_the_eleventh_day_is_late(system):
    assert RULEBOOKS[system].due_date(MARCH) == date(2025, 3, 11)
    assert paper_findings(system, days_taken=10) == []
    assert paper_findings(system, days_taken=11) == [("breach", "late")]


def test_g14_local_chess_has_no_deadline():
    assert RULEBOOKS["chess-local"].due_date(MARCH) is None
    assert paper_findings("chess-local", days_taken=400) == []


@pytest.mark.parametrize(
    ("program", "accepted", "passes"),
    [
        ("Anything", (), True),
        (" ", (), False),
        ("swiss manager 15", ("Swiss-Manager",), True),
        ("Vega", ("Swiss-Manager",), False),
    ],
)
def test_g19_any_named_program_passes_until_the_office_lists_some(program, accepted, passes):
    found = paper_findings("chess-amateur", program=program, accepted_programs=accepted)
    assert found == ([] if passes else [("breach", "program")])
