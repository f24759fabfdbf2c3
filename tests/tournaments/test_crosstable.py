from django.template.loader import render_to_string

from tests.tournaments.events import by_name, report_of
from tournaments.display.crosstable import crosstable_of
from tournaments.report import ReportGame

NAMES = {1: "王**", 2: "<b>", 3: "李娜"}


def table_of(games, system="chess-amateur"):
    return crosstable_of(
        report_of(by_name("王小明", "某某", "李娜"), games=games, system=system), NAMES
    )


def labels(table):
    return {row.no: row.labels() for row in table.rows}


def test_each_game_shows_from_both_sides_with_forfeits_and_unrated_games_marked():
    games = [
        ReportGame(round=1, white=1, black=2, outcome="draw"),
        ReportGame(round=2, white=3, black=1, outcome="white", played=False),
        ReportGame(round=3, white=2, black=3, outcome="black", rated=False),
    ]
    assert labels(table_of(games)) == {
        3: ["", "1w+", "(2b1)"],
        1: ["2w½", "3b−", ""],
        2: ["1b½", "", "(3w0)"],
    }


def test_draughts_scores_two_for_a_win_and_a_round_may_hold_two_games():
    games = [
        ReportGame(round=1, white=1, black=2, outcome="white"),
        ReportGame(round=1, white=2, black=1, outcome="draw"),
    ]
    assert labels(table_of(games, "draughts-64"))[1] == ["2w2 2b1"]


def test_a_grid_without_rounds_lists_games_by_opponent():
    games = [
        ReportGame(white=3, black=1, outcome="white"),
        ReportGame(white=1, black=2, outcome="white"),
    ]
    assert labels(table_of(games))[1] == ["2:1", "3:0"]


def test_the_page_shows_only_the_names_that_it_is_given_and_escapes_them():
    html = render_to_string("tournaments/_crosstable.html", {"crosstable": table_of([])})
    assert "王**" in html
    assert "&lt;b&gt;" in html
    assert "王小明" not in html
