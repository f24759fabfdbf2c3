from datetime import date

import pytest

from rating_engine.outlook import Lapse
from tests.rating_engine.office import Office, card, listed


def test_the_expected_entry_is_the_one_that_the_list_then_gives():
    office = Office("draughts-100", 2200, {1: 2200})
    office.swiss(card(1, "WW"))
    expected = office.outlook(1).expected
    assert (expected.rating, expected) == (2230, office.issue()[1])


def test_it_counts_the_games_towards_a_first_rating():
    office = Office("draughts-100", 2200)
    office.swiss(card(1, "D" * 6))
    assert (office.outlook(1).progress, office.outlook(1).lapse) == ((6, 9), None)


@pytest.mark.parametrize(
    ("system", "rating", "last_played", "lapse"),
    [
        (
            "draughts-100",
            2299,
            date(2025, 1, 1),
            Lapse("removed", date(2027, 7, 1), date(2027, 6, 30)),
        ),
        (
            "draughts-100",
            2300,
            date(2024, 12, 31),
            Lapse("inactive", date(2027, 1, 1), date(2026, 12, 31)),
        ),
        (
            "chess-amateur",
            1500,
            date(2023, 1, 31),
            Lapse("removed", date(2025, 2, 1), date(2025, 1, 31)),
        ),
        ("chess-local", 1500, date(2020, 1, 1), None),
    ],
)
def test_it_gives_the_date_to_play_by(system, rating, last_played, lapse):
    assert (
        Office(system, 2200, {1: listed(rating, last_played=last_played)}).outlook(1).lapse == lapse
    )


def test_an_inactive_player_is_told_when_they_would_be_removed():
    office = Office("draughts-100", 2200, {1: listed(2400, last_played=date(2023, 3, 1))})
    office.issue()
    assert office.outlook(1).lapse == Lapse("removed", date(2027, 7, 1), date(2027, 6, 30))
