from datetime import date

import pytest

from tests.rating_engine.office import Office, card, listed, rating_and_games, status_rating_games

STRONG = dict.fromkeys(range(21, 26), 2300)
JULY = date(2025, 7, 1)


@pytest.mark.parametrize(("games", "entry"), [(8, ("unrated", None, 0)), (9, ("active", 2200, 9))])
def test_d9_it_takes_nine_games(games, entry):
    office = Office("draughts-100", 2200)
    office.swiss(card(1, "D" * games))
    assert status_rating_games(office.issue()[1]) == entry


def test_d9_several_results_are_one_swiss_weighted_by_games():
    office = Office("draughts-100", 2200, STRONG)
    office.swiss(card(1, "DDDD"))
    office.swiss(card(1, "WDDDD", STRONG))
    assert rating_and_games(office.issue()[1]) == (
        2269,
        9,
    )  # (4 × 2200 + 5 × 2300) / 9 is 2256, and 12.5 for one point.


@pytest.mark.parametrize(
    ("end", "status"), [(date(2027, 3, 5), "active"), (date(2027, 3, 6), "unrated")]
)
def test_d9_a_result_is_dropped_when_it_ended_over_two_years_before_the_latest(end, status):
    office = Office("draughts-100", 2300)
    office.swiss(card(1, "DDDD"), end=date(2025, 3, 5))
    office.issue(date(2027, 1, 1))
    office.swiss(card(1, "DDDDD"), start=date(2027, 3, 1), end=end)
    entry = office.issue()[1]
    assert (entry.status, len(entry.working.pooled.dropped)) == (status, status == "unrated")


@pytest.mark.parametrize(
    ("field", "female", "rating"), [(2043, False, None), (2044, False, 2001), (2043, True, 2000)]
)
def test_d9_a_first_rating_must_be_above_the_floor(field, female, rating):
    office = Office("draughts-100", field)
    office.swiss(card(1, "L" + "D" * 8), facts={1: {"female": female}})  # p = .44 gives −43.
    assert office.issue()[1].rating == rating


def test_d9_results_under_the_floor_are_kept_and_later_ones_add_to_them():
    office = Office("draughts-100", 2043)
    office.swiss(card(1, "L" + "D" * 8))
    office.issue()
    office.swiss(card(1, "WDD", range(31, 34)), start=date(2025, 9, 1))
    assert rating_and_games(office.issue()[1]) == (2043, 12)


def test_d9_a_rating_by_another_route_clears_the_stored_results():
    office = Office("draughts-100", 2200)
    office.swiss(card(1, "W" * 9))
    office.swiss(card(1, "D"), facts={1: {"outside": 2200}})
    entry = office.issue()[1]
    assert (entry.rating, entry.games, entry.memory.pool) == (2200, 1, ())


@pytest.mark.parametrize(
    ("rating", "female", "last_played", "status", "rule"),
    [
        (2000, False, date(2020, 1, 1), "removed", "floor"),
        (2001, False, date(2023, 7, 1), "active", ""),
        (1800, True, JULY, "removed", "floor"),
        (1801, True, JULY, "active", ""),
        (2299, False, date(2023, 6, 30), "removed", "idle"),
        (2300, False, date(2023, 6, 30), "inactive", "inactive"),
        (2099, True, date(2023, 6, 30), "removed", "idle"),
        (2100, True, date(2023, 6, 30), "inactive", "inactive"),
        (2500, False, date(2021, 7, 1), "inactive", "inactive"),
        (2500, False, date(2021, 6, 30), "removed", "idle"),
    ],
)
def test_d10_the_floor_and_then_the_idle_years(rating, female, last_played, status, rule):
    entry = Office("draughts-100", 2200, {1: listed(rating, 30, female, last_played)}).issue()[1]
    assert (entry.status, entry.rule, entry.rating) == (
        status,
        rule,
        None if status == "removed" else rating,
    )


@pytest.mark.parametrize(("own", "rating"), [(2016, 2001), (2015, None)])
def test_d10_the_floor_tests_the_rounded_rating(own, rating):
    office = Office(
        "draughts-100", own - 5, {1: own}
    )  # A loss costs 15 × 1.02, leaving 2000.7 or 1999.7.
    office.swiss(card(1, "L"))
    assert office.issue()[1].rating == rating


def test_d10_an_inactive_player_is_active_on_the_list_after_their_next_game():
    office = Office("draughts-100", 2350, {1: listed(2350, last_played=date(2023, 1, 1))})
    office.issue()
    office.swiss(card(1, "D"), start=date(2025, 9, 1))
    entry = office.issue()[1]
    assert (entry.status, entry.rule, entry.rating) == ("active", "reactivated", 2350)


def test_d10_a_removed_player_is_printed_once_and_starts_again_at_d7():
    office = Office("draughts-100", 2200, {1: 2000})
    assert [office.issue()[1].status for _ in range(2)] == ["removed", "unrated"]
    office.swiss(card(1, "D" * 9), start=date(2026, 2, 1))
    assert status_rating_games(office.issue()[1]) == ("active", 2200, 9)
