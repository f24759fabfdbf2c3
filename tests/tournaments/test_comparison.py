import pytest
from msgspec.structs import replace

from tests.tournaments.events import (
    NAMES,
    numbered,
    register,
    report_of,
    submitted,
    with_first_result_changed,
)
from tournaments.entrants.identifying import identify_entrants
from tournaments.entrants.links import Link
from tournaments.report import Reading
from tournaments.submissions.comparison import differences_from_last
from tournaments.submissions.drafts import copy_version, start_version


@pytest.fixture
def first(arbiter_actor):
    register(*NAMES[:4])
    return submitted(arbiter_actor, report_of(numbered()))


def test_a_first_version_has_nothing_to_differ_from(first, arbiter_actor):
    assert differences_from_last(arbiter_actor, first) is None


def test_other_start_numbers_are_no_difference(arbiter_actor, first):
    players = [replace(each, no=5 - each.no) for each in first.report.players]
    games = [
        replace(game, white=5 - game.white, black=5 - game.black) for game in first.report.games
    ]
    draft = start_version(arbiter_actor, first.tournament, Reading(report_of(players, games=games)))
    assert not differences_from_last(arbiter_actor, draft).any


def test_a_changed_result_and_a_changed_fact_are_shown(arbiter_actor, first):
    report = with_first_result_changed(report_of(numbered(), minutes=90))
    differences = differences_from_last(
        arbiter_actor, start_version(arbiter_actor, first.tournament, Reading(report))
    )
    (game,) = differences.games
    assert (game.round, game.first, game.second) == (1, NAMES[0], NAMES[3])
    assert [(score.first, score.second) for score in game.old] == [(0, 2)]
    assert [(score.first, score.second) for score in game.new] == [(1, 1)]
    assert differences.facts == [("Minutes for each player", "60", "90")]


def test_an_entry_moved_to_a_namesake_is_shown(arbiter_actor, first):
    (namesake,) = register(NAMES[0], first=9)
    draft = copy_version(arbiter_actor, first.tournament)
    identify_entrants(arbiter_actor, draft, {1: Link(kind="player", player=namesake.pk)})
    differences = differences_from_last(arbiter_actor, draft)
    assert [each.player.number for each in differences.left + differences.joined] == ["P1", "P9"]
