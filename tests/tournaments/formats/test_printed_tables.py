"""Tables as programs print them and people type them."""

import pytest

from common.spreadsheets.reading import read_sheets
from tests.tournaments.formats.invented import found, read, report_in, results
from tournaments.formats.game_list.mapping import preview_games

VEGA = """Lake Open
Suzhou - 05/09/2026, 17/09/2026

 Cross Table at round 2

  N NAME                 Rtg   T  Fed  Pts |   1     2
--------------------------------------------------------
  1 Zhao, Yi             2201  FM CHN  1.5 | +W3   =B2
  2 Qian, Er             2044     CHN  1.5 | +B4   =W1
  3 Tang, San               0     CHN  1.0 | -B1   +W4
  4 Feng, Si             1755          0.0 | -W2   -B3
"""
SWISS_PERFECT = """Lake Open

Place No Name          Feder Rtg  Loc  Total  1    2

1-2   1  Zhao, Yi      CHN   2201      1.5    3:W  2:D
      2  Qian, Er            2044 1900 1.5    4:W  1:D
3     3  Tang, San     CHN             1      1:L  4:W
4     4  Feng, Si      CHN   1755      0      2:L  3:L
"""
GAMES = ["1:1>3", "1:2>4", "2:1=2", "2:3>4"]
TWO_ROUNDS = "轮次,白方,结果,黑方\n1,{0},1-0,孙三\n1,钱二,1-0,李四\n2,{1},½-½,钱二\n2,孙三,1-0,李四"


def names(report):
    return {each.no: each.name for each in report.players}


@pytest.mark.parametrize("table", [VEGA, SWISS_PERFECT], ids=["Vega", "Swiss Perfect"])
def test_columns_lined_up_with_spaces(table):
    report = report_in(table)
    assert (report.name, results(report)) == ("Lake Open", GAMES)
    assert list(names(report).values()) == ["Zhao, Yi", "Qian, Er", "Tang, San", "Feng, Si"]
    assert [each.rating for each in report.players] == [2201, 2044, None, 1755]


@pytest.mark.parametrize("places", [1, 2], ids=["by characters", "by width"])
def test_chinese_names_may_be_padded_either_way(places):
    table = VEGA.replace("Zhao, Yi      ", "欧阳一一一一" + " " * (14 - 6 * places))
    table = table.replace("Qian, Er", "钱二" + " " * (8 - 2 * places))
    report = report_in(table)
    assert (report.players[0].name, report.players[0].rating) == ("欧阳一一一一", 2201)
    assert results(report) == GAMES


@pytest.mark.parametrize("form", ["{no} {name}", "({no}){name}", "{name} ({no})", "{no}号{name}"])
def test_a_start_number_in_the_names_cell(form):
    white, black = form.format(no=7, name="赵一"), form.format(no=4, name="赵一")
    reading = read(f"白方,结果,黑方\n{white},1-0,{black}")
    assert (names(reading.report), reading.findings) == ({4: "赵一", 7: "赵一"}, [])


def test_one_name_may_lack_its_number():
    report = report_in("白方,结果,黑方\n赵一(2),1-0,钱二(1)\n孙三(3),1-0,李四")
    assert names(report) == {1: "钱二", 2: "赵一", 3: "孙三", 4: "李四"}


def test_ratings_and_points_are_no_part_of_a_name():
    table = "Rd,White,Result,Black\n1,FM Zhao Yi (2200 0.0),1-0,Im Soo (1400 0.0)\n"
    reading = read(table + "2,Im Soo (1400 0.0),1-0,FM Zhao Yi (2200 1.0)")
    assert names(reading.report) == {1: "Zhao Yi", 2: "Im Soo"}
    assert found(reading, "note") == [("unread-figures", "cell B2 and 3 more")]


def test_a_bracket_is_a_club_only_if_most_have_one():
    report = report_in("白方,结果,黑方\n赵一（深圳）,1-0,钱二（广州）")
    assert [(each.name, each.club) for each in report.players] == [
        ("赵一", "深圳"),
        ("钱二", "广州"),
    ]
    report = report_in("白方,结果,黑方\n赵一(1),1-0,钱二\n赵一(2),1-0,孙三")
    assert list(names(report).values()) == ["赵一(1)", "钱二", "赵一(2)", "孙三"]


@pytest.mark.parametrize("word", ["空号", "无", "弃权", "（请假）", "退赛", "half point bye"])
def test_a_word_for_no_opponent_is_no_player(word):
    report = report_in(f"轮次,白方,结果,黑方\n1,赵一,1-0,钱二\n1,孙三,1-0,{word}")
    assert (len(report.players), results(report)) == (3, ["1:1>2"])


@pytest.mark.parametrize(
    ("cell", "outcome", "played", "rated"),
    [
        ("2+0", "white", True, True),
        ("1=1", "draw", True, True),
        ("弃权:胜", "black", False, True),
        ("1U - 0U", "white", True, False),
    ],
)
def test_other_results(cell, outcome, played, rated):
    table = f"白方,结果,黑方\n赵一,{cell},钱二\n孙三,2-0,李四"
    game = report_in(table, "draughts-100").games[0]
    assert (game.outcome, game.played, game.rated) == (outcome, played, rated)


@pytest.mark.parametrize("header", ["Gr", "Club/City"])
def test_the_chinese_name_may_be_in_any_column(header):
    reading = read(f"White,{header},Result,Black,{header}\nZhao Yi,赵一,1-0,Qian Er,钱二")
    assert (names(reading.report), reading.findings) == ({1: "赵一", 2: "钱二"}, [])
    assert not any(each.club for each in reading.report.players)


def test_a_round_named_only_at_its_first_game_carries_down():
    table = TWO_ROUNDS.format("赵一", "赵一")
    sparse = table.replace("1,钱二", ",钱二").replace("2,孙三", ",孙三")
    assert results(report_in(sparse)) == results(report_in(table))
    assert found(read(table.replace("1,钱二", ",钱二"))) == [("missing-value", "cell A3")]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("赵一", "趙一"),
        ("赵子涵", "赵梓晗"),
        ("赵子涵", "赵涵"),
        ("赵子涵", "赵子海"),
        ("赵子涵", "Zhao Zihan"),
        ("Zhao Yi", "Yi Zhao"),
        ("Ostergard Lukas", "Ostergaard Lukas"),
    ],
)
def test_a_name_altered_between_rounds_is_refused(first, second):
    assert found(read(TWO_ROUNDS.format(first, second))) == [("mistyped-name", "cell B4")]


def test_a_bye_shows_that_like_names_are_two_players():
    report = report_in(TWO_ROUNDS.format("赵一", "赵壹") + "\n1,赵壹,0,轮空")
    assert len(report.players) == 5


@pytest.mark.parametrize(
    "table", ["Round 1\nWhite,Result,Black\n赵一,1-0,钱二", "No,Name,R1\n1,赵一,2w1\n2,钱二,1b0"]
)
@pytest.mark.parametrize(
    ("top", "name"),
    [
        ("Cup: Girls", "Cup: Girls"),
        ("Lakeside: Girls\nLast update 01.03.2025", "Lakeside: Girls"),
        ("比赛联系人：王五", None),
    ],
)
def test_a_title_may_hold_a_colon(table, top, name):
    assert report_in(f"{top}\n{table}").name == name


def test_a_count_of_rounds_is_no_part_of_the_name():
    assert (
        report_in("Lake Open Round 1 of 7\nWhite,Result,Black\n赵一,1-0,钱二").name == "Lake Open"
    )


def test_unknown_headers_over_two_scores_can_be_mapped():
    table = "第1轮\n台,甲,甲分,乙,乙分\n1,赵一,1,钱二,0\n2,孙三,0.5,李四,0.5\n3,周五,0,吴六,1"
    assert found(read(table)) == [("unknown-headers", "row 3")]
    roles = dict(enumerate(preview_games(read_sheets(table.encode())).roles))
    roles |= {1: "white_name", 3: "black_name"}
    assert results(report_in(table, columns=roles)) == ["1:1>2", "1:3=4", "1:6>5"]


def test_standings_are_not_taken_for_games():
    table = "名次,姓名,单位,胜,负\n1,赵一,深圳,2,0\n2,钱二,广州,1,1\n3,孙三,广州,0,2"
    assert found(read(table)) == [("standings-only", "row 1")]


def test_a_draw_against_a_loss_is_told_how_to_enter_a_ruling():
    (finding,) = read("白方,结果,黑方\n赵一,½ - 0,钱二").findings
    assert "ruling, the game cannot be rated: write 0-0" in str(finding)
