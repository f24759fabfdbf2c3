import pytest
from msgspec.structs import replace

from accounts.actors import COMMAND_LINE
from players.models import Player
from players.privacy.public import mask
from players.register import register_players
from tests.conftest import authority_at
from tests.tournaments.events import (
    NAMES,
    by_name,
    numbered,
    register,
    report_of,
    submitted,
    with_first_result_changed,
)
from tournaments.comparison.entrant_changes import FILE_LABELS
from tournaments.comparison.versions import differences_from_last
from tournaments.display.differences import difference_rows
from tournaments.display.facts import FACT_LABELS
from tournaments.entrants.identifying import identify_entrants
from tournaments.entrants.links import Link
from tournaments.entrants.newcomers import register_newcomers
from tournaments.report import Reading, Report, ReportEntrant
from tournaments.submissions.drafts import copy_version, edit_draft, start_version
from tournaments.submissions.submitting import submit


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
    draft = start_version(arbiter_actor, first.section, Reading(report_of(players, games=games)))
    assert not differences_from_last(arbiter_actor, draft).any


def test_a_changed_result_and_a_changed_fact_are_shown(arbiter_actor, first):
    report = with_first_result_changed(report_of(numbered(), minutes=90))
    differences = differences_from_last(
        arbiter_actor, start_version(arbiter_actor, first.section, Reading(report))
    )
    (game,) = differences.games
    assert (game.round, game.first, game.second) == (1, NAMES[0], NAMES[3])
    assert [(score.first, score.second) for score in game.old] == [(0, 2)]
    assert [(score.first, score.second) for score in game.new] == [(1, 1)]
    assert differences.facts == [("Minutes for each player", "60", "90")]


def test_an_entry_moved_to_a_namesake_is_shown(arbiter_actor, first):
    (namesake,) = register(NAMES[0], first=9)
    draft = copy_version(arbiter_actor, first.section)
    identify_entrants(arbiter_actor, draft, {1: Link(kind="player", player=namesake.pk)})
    differences = differences_from_last(arbiter_actor, draft)
    assert [each.player.number for each in differences.left + differences.joined] == ["P1", "P9"]


def rows_of(actor, version):
    return difference_rows(differences_from_last(actor, version))


@pytest.fixture
def with_newcomers(arbiter_actor):
    first = submitted(arbiter_actor, report_of(by_name("王小明", "李娜", sex="M")))
    return copy_version(arbiter_actor, first.section)


def test_a_newcomers_facts_are_shown(arbiter_actor, with_newcomers):
    link = Link(kind="newcomer", sex="F", title="棋协大师")
    identify_entrants(arbiter_actor, with_newcomers, {2: link})
    assert rows_of(arbiter_actor, with_newcomers) == [
        ("李娜 · Sex", "Male", "Female"),
        ("李娜 · Title", "", "棋协大师"),
    ]


def test_a_masked_player_stays_masked(arbiter_actor, with_newcomers):
    home = authority_at("四川")
    child = Player(number="P7", name="欧阳秘密", sex="M", birth="2018-05-06", home=home)
    register_players(COMMAND_LINE, [child])
    identify_entrants(arbiter_actor, with_newcomers, {1: Link(kind="player", player=child.pk)})
    assert rows_of(arbiter_actor, with_newcomers) == [
        (f"{mask(child.name)} · Identified as", "Newcomer", "P7")
    ]


def test_being_registered_by_the_approval_is_no_difference(arbiter_actor, with_newcomers):
    submit(arbiter_actor, with_newcomers)
    register_newcomers(COMMAND_LINE, with_newcomers)
    assert rows_of(arbiter_actor, with_newcomers) == []


def test_a_game_is_named_with_white_first(arbiter_actor, first):
    draft = copy_version(arbiter_actor, first.section)
    game, *others = draft.report.games
    turned = replace(game, white=game.black, black=game.white, outcome="white")
    edit_draft(arbiter_actor, draft, games=[turned, *others])
    assert rows_of(arbiter_actor, draft) == [
        (f"R1 · {NAMES[3]} – {NAMES[0]}", "1–0 (colours reversed)", "1–0")
    ]


def test_renumbering_a_grid_is_shown_where_k_follows_the_order(arbiter_actor):
    register(*NAMES[:4])
    report = report_of(numbered(), system="draughts-100")
    report.games = [replace(game, round=None) for game in report.games]
    section = submitted(arbiter_actor, report).section
    players = [replace(each, no=5 - each.no) for each in report.players]
    games = [replace(game, white=5 - game.white, black=5 - game.black) for game in report.games]
    reading = Reading(replace(report, players=players, games=games))
    (row,) = rows_of(arbiter_actor, start_version(arbiter_actor, section, reading))
    assert set(row.new.split(", ")) == set(NAMES[:4])


def test_every_field_of_a_report_is_compared():
    assert set(ReportEntrant.__struct_fields__) == {*FILE_LABELS, "no", "rank"}
    assert set(Report.__struct_fields__) == {*FACT_LABELS, "system", "players", "games"}
