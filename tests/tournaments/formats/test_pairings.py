"""Tables with a row for each game."""

from collections import Counter
from datetime import date
from pathlib import Path

import pytest

from common.spreadsheets.reading import read_sheets
from common.spreadsheets.writing import OutputSheet, xlsx_bytes
from tests.tournaments.formats.invented import found, read, report_in, results
from tournaments.formats import read_file
from tournaments.formats.game_list.mapping import preview_games
from tournaments.report import HALF_POINTS

PAIRINGS = Path(__file__).with_name("pairings")
HEADER = "台号,编号,白方,积分,结果,积分,黑方,编号\n"
ROUNDS = [
    f"第1轮\n{HEADER}1,1,赵一,0,1-0,0,钱二,2\n2,3,孙三,0,½-½,0,李四,4\n3,5,周五,0,1,,轮空\n",
    f"第2轮\n{HEADER}1,5,周五,1,0-1,1,赵一,1\n2,2,钱二,0,+-,½,孙三,3\n3,4,李四,½,½,,轮空\n",
    f"第3轮\n{HEADER}1,1,赵一,2,1-0,1,李四,4\n2,2,钱二,1,0-1,1,周五,5\n3,3,孙三,½,0,,not paired\n",
]
EVENT = "春季杯\n" + "".join(ROUNDS)
RESULTS = ["1:1>2", "1:3=4", "2:1>5", "2:2>3f", "3:1>4", "3:5>2"]


def workbook(**sheets):
    tables = {
        name: [line.split(",") for line in text.splitlines()] for name, text in sheets.items()
    }
    return xlsx_bytes([OutputSheet(name, rows[0], rows[1:]) for name, rows in tables.items()])


def other_children(text):
    return text.translate(str.maketrans("赵钱孙李", "吴郑王冯"))


def notes(content, system="chess-amateur"):
    return {each.code: str(each) for each in read(content, system).findings}


@pytest.mark.parametrize("system", ["chess-amateur", "draughts-100"])
@pytest.mark.parametrize(
    "name",
    [
        "pairings-by-round.csv",
        "pairings-one-header-2-1-0.csv",
        "pairings-two-headers.csv",
        "pairings-from-a-result-site.txt",
        "games-with-namesakes-by-club.csv",
    ],
)
def test_each_layout_gives_the_same_event(name, system):
    reading = read((PAIRINGS / name).read_bytes(), system)
    report = reading.report
    scores = Counter()
    for game in report.games:
        score = HALF_POINTS[game.outcome]
        scores.update({game.white: score.white, game.black: score.black})
    assert {finding.code for finding in reading.findings} <= {"other-scale"}
    assert (len(report.players), len(report.games), report.rounds) == (9, 20, 5)
    assert sum(score**2 for score in scores.values()) == 194


def test_headings_numbers_ratings_and_byes_are_used():
    report = report_in((PAIRINGS / "pairings-from-a-result-site.txt").read_bytes())
    assert (report.name, report.format) == ("Lantern Open", "swiss")
    assert (report.start, report.end) == (date(2025, 3, 1), date(2025, 3, 5))
    namesakes = [each for each in report.players if each.name == "Xu, Zhixia"]
    assert [(each.no, each.rating, each.byes) for each in namesakes] == [
        (1, 1412, None),
        (8, 1733, 1),
    ]


def test_a_bye_on_the_other_scale_is_one_win():
    report = report_in((PAIRINGS / "pairings-one-header-2-1-0.csv").read_bytes())
    assert report.name == "迎春杯少儿国际象棋赛"
    assert (report.players[4].club, report.players[4].byes) == ("福田外国语", 1)


def test_namesakes_are_told_apart_by_number():
    report = report_in((PAIRINGS / "namesakes-in-pairings.csv").read_bytes())
    games = Counter(no for game in report.games for no in (game.white, game.black))
    assert games == dict.fromkeys(range(1, 7), 3)


def test_namesakes_that_nothing_tells_apart_are_refused():
    reading = read((PAIRINGS / "namesakes-that-nothing-tells-apart.csv").read_bytes())
    assert found(reading)[0] == ("twice-in-round", "cell B5")


def test_two_games_under_one_heading_share_its_round():
    data = (PAIRINGS / "two-games-under-a-round-heading.csv").read_bytes()
    assert results(report_in(data, "draughts-64")) == ["1:1>2", "1:2>1", "1:3=4", "1:3>4"]


def test_a_sound_sheet_has_no_finding():
    reading = read(EVENT)
    assert (reading.findings, results(reading.report)) == ([], RESULTS)
    assert [each.byes for each in reading.report.players] == [None, None, None, 0.5, 1]


@pytest.mark.parametrize(
    "table",
    [
        "白方编号,白方姓名,黑方编号,黑方姓名,比赛结果\n7,赵一,4,钱二,0:1",
        "Bo.,SNo.,Name,Res.,Name,SNo.\n1,7,赵一 *),0 - 1,钱二,4",
        "Bo.,SNo.,Name,Res.,,,Name,SNo.\n1,7,赵一,0,-,1,钱二,4",
        "台次,红方,红方,先:后,黑方,黑方\n台次,序号,姓名,先:后,序号,姓名\n[1],7,赵一,0:2,4,钱二",
        "序号,序号,先手,得分,得分,后手,序号\n1,7,赵一,0,2,钱二,4",
        "No,White,Result,Result,Black,No\n7,赵一,0,1,钱二,4",
        "黑方,黑方编号,黑方得分,白方得分,白方,白方编号\n钱二,4,1,0,赵一,7",
        "编号,黑方,结果,白方,编号\n4,钱二,黑胜,赵一,7",
    ],
)
def test_other_headers_and_cells(table):
    report = report_in(table)
    assert [(each.no, each.name) for each in report.players] == [(4, "钱二"), (7, "赵一")]
    assert [(game.white, game.outcome) for game in report.games] == [(7, "black")]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("1,赵一,2,", "1,赵壹,2,", ("bad-value", "cell C14")),
        ("1,李四,4\n", "1,李四,9\n", ("split-player", "cell G14")),
        ("3,5,周五,0,1", "3,1,赵一,0,1", ("twice-in-round", "cell C6")),
        ("第3轮", "第4轮", ("missing-round", "")),
        ("第3轮\n", "", ("twice-in-round", "cell C13")),
        ("2,1-0,1", "2,,1", ("missing-value", "cell E14")),
        ("2,1-0,1", "2,2-0,1", ("bad-value", "cell E14")),
        ("2,1-0,1", "2,1-1,1", ("bad-value", "cell E14")),
        ("1,李四,4\n", "1,,4\n", ("missing-value", "cell G14")),
        ("1,李四,4\n", "1,李四,4,4\n", ("overlong-row", "row 14")),
        ("1,1,赵一,2,1-0,1,李四,4", "1 1 赵一 2 1-0 1 李四 4", ("stray-game", "row 14")),
        ("白方,积分,结果,积分,黑方", "黑方,积分,结果,积分,白方", ("black-first", "cell E3")),
        (ROUNDS[2], ROUNDS[2] * 2, ("doubled-round", "row 19")),
    ],
)
def test_a_slip_is_refused_at_its_place(old, new, fault):
    assert found(read(EVENT.replace(old, new)))[0] == fault


def test_a_forfeit_in_a_remark_is_not_rated_as_a_game():
    assert found(read("白方,结果,黑方,备注\n赵一,1-0,钱二,黑方弃权")) == [
        ("forfeit-remark", "cell D2")
    ]


def test_points_so_far_show_a_reversed_result():
    reading = read(EVENT.replace("0,1-0,0", "0,0-1,0"))
    assert found(reading, "note") == [("wrong-total", "cell F9 and 1 more")]


def test_a_name_mistyped_in_one_round_is_pointed_out():
    table = "轮次,白方,结果,黑方\n1,赵一,1-0,钱二\n2,钱二,1-0,赵壹\n3,赵一,1-0,钱二"
    assert found(read(table)) == [("mistyped-name", "cell D3")]
    assert found(read(table.replace("赵壹", "周五")), "note") == [("mistyped-name", "cell D3")]


def test_a_chinese_name_beside_its_pinyin_is_the_name():
    reading = read("White,Typ,Result,Black,Typ\nZhao Yi,赵一,1-0,Qian Er,钱二")
    assert ([each.name for each in reading.report.players], reading.findings) == (
        ["赵一", "钱二"],
        [],
    )


def test_a_last_round_that_is_only_paired_is_left_out():
    reading = read(EVENT.replace("2,1-0,1", "2,,1").replace("1,0-1,1,周五", "1,:,1,周五"))
    assert (results(reading.report), reading.report.rounds) == (RESULTS[:4], 2)
    assert [finding.code for finding in reading.findings] == ["unfinished"]


def test_whatever_is_not_used_is_named():
    said = notes("春季杯\n第1轮\n白方,FED,,结果,黑方,FED\n赵一,CHN,x,1-0,钱二,CHN\n请准时入场")
    assert "B (FED), C, F (FED)" in said["unread-columns"]
    assert "请准时入场" in said["unread-lines"]


def test_a_sheet_for_each_round_makes_one_event():
    tables = [text.split("\n", 1)[1] for text in ROUNDS]
    assert results(report_in(workbook(R3=tables[2], 第一轮=tables[0], 第2轮=tables[1]))) == RESULTS
    assert results(report_in(workbook(甲=ROUNDS[0], 乙=ROUNDS[1], 丙=ROUNDS[2]))) == RESULTS


def test_a_round_may_run_over_two_pages():
    paged = EVENT.replace("2,3,孙三,0", f"第1页\n春季杯\n第1轮\n{HEADER}2,3,孙三,0")
    assert results(report_in(paged)) == RESULTS


@pytest.mark.parametrize(
    "content",
    [
        workbook(U8=EVENT, U10=other_children(EVENT)),
        (
            "春季杯\n" + "".join(f"U8\n{each}U10\n{other_children(each)}" for each in ROUNDS)
        ).encode(),
        f"春季杯\n组别：U8\n{''.join(ROUNDS)}组别：U10\n{other_children(''.join(ROUNDS))}".encode(),
    ],
    ids=["sheets", "headings", "labels"],
)
def test_groups_are_events_of_their_own(content):
    readings = read_file(content, "chess-amateur")
    assert [each.report.name for each in readings] == ["春季杯 U8", "春季杯 U10"]
    assert [(found(each), results(each.report)) for each in readings] == [([], RESULTS)] * 2


def test_a_crosstable_is_read_rather_than_its_last_pairings():
    crosstable = "编号,姓名,第1轮,第2轮\n1,赵一,2w1,2b1\n2,钱二,1b0,1w0"
    reading = read(workbook(成绩=crosstable, 对阵="第2轮\n白方,结果,黑方\n钱二,0-1,赵一"))
    assert results(reading.report) == ["1:1>2", "2:1>2"]
    assert ("unread-sheets", "") in found(reading, "note")


def test_unknown_headers_can_be_mapped():
    odd = EVENT.replace("白方", "甲").replace("黑方", "乙").replace("结果", "战况")
    assert found(read(odd)) == [("unknown-headers", "row 4")]
    assert preview_games(read_sheets(odd.encode())).roles[4] == "outcome"
    roles = {1: "white_no", 2: "white_name", 4: "outcome", 6: "black_name", 7: "black_no"}
    assert results(report_in(odd, columns=roles)) == RESULTS
