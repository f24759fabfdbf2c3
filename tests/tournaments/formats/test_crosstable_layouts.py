"""Crosstables as programs and sites give them. Nothing in one is dropped without a word."""

import json

import pytest
from django.core.management import call_command

from common.spreadsheets.writing import OutputSheet, xlsx_bytes
from tests.tournaments.formats.invented import TYPED, found, read, report_in, results
from tests.tournaments.formats.test_crosstables import CHESS, GAMES, table
from tournaments.formats import read_file
from tournaments.formats.crosstable.mapping import preview_columns

LAYOUTS = TYPED.with_name("crosstable_layouts")
RECORD_SHEET = (LAYOUTS / "record-sheet-chess-2-1-0.csv").read_text("utf-8")
EVENT = results(report_in((LAYOUTS / "draughts-scored-in-halves.csv").read_bytes()))


def said(reading, code):
    return " ".join(str(finding.message) for finding in reading.findings if finding.code == code)


def as_previewed(content):
    return dict(enumerate(preview_columns(content.encode()).roles))


@pytest.mark.parametrize("system", ["chess-amateur", "draughts-100"])
@pytest.mark.parametrize("path", sorted(LAYOUTS.iterdir()), ids=lambda path: path.name)
def test_one_event_reads_the_same_in_every_layout_and_as_first_mapped(path, system):
    content = path.read_text("utf-8")
    report = report_in(content, system)
    assert (results(report), len(EVENT), report.rounds) == (EVENT, 20, 5)
    assert report.players[1].name in ("许景行", "Xu, Jingxing")
    assert report_in(content, system, as_previewed(content)) == report


@pytest.mark.parametrize(
    "rows",
    [
        ["+W3;-B2", "=B4;+W1", "-B1;+F4", "=W2;-F3"],
        ["3:W;2:L", "4:D;1:W", "1:L;4:+", "2:D;3:-"],
        ["3:1;2:0", "4:.5;1:1", "1:0;4:+", "2:.5;3:-"],
    ],
)
def test_vega_and_swiss_perfect_mark_forfeits(rows):
    assert results(report_in(table("No;Name;1;2", *rows))) == GAMES


def test_a_slip_in_a_table_on_the_other_scale_is_named():
    content = (LAYOUTS / "chess-scored-2-1-0.csv").read_text("utf-8").replace("3w0", "3w2", 1)
    assert found(read(content)) == [("not-mirrored", "cell E4")]


def test_an_unplayed_last_round_is_left_out_with_a_note():
    reading = read((LAYOUTS / "record-sheet-last-round-unplayed.csv").read_bytes(), "draughts-100")
    assert found(reading, "note") == [("no-result", "cell N4 and 3 more")]


@pytest.mark.parametrize("header", ["", "某项"])
@pytest.mark.parametrize("column", range(3, 13))
def test_a_round_with_an_unknown_sub_header_is_never_dropped(column, header):
    lines = RECORD_SHEET.splitlines()
    cells = lines[2].split(",")
    cells[column] = header
    content = "\n".join([*lines[:2], ",".join(cells), *lines[3:]])
    assert {code for code, _where in found(read(content))} - {"no-games"} == {"unknown-headers"}
    assert results(report_in(content, columns=as_previewed(RECORD_SHEET))) == EVENT


def test_a_round_with_no_known_header_at_all_is_never_dropped():
    content = RECORD_SHEET.replace("第5轮", "加赛").replace("对手,积分,\n", "甲,乙,\n")
    assert found(read(content)) == [("unknown-headers", "cell L3")]


def test_chinese_names_are_taken_only_where_they_are_the_players_own():
    content = (LAYOUTS / "chinese-names-under-typ.txt").read_text("utf-8")
    reading = read(content.replace("林景行", "男子组"))
    names = [player.name for player in reading.report.players]
    assert names[1:4] == ["许景行", "Lin, Jingxing", "林沐川"]
    assert "男子组" in said(reading, "unclear-chinese-name")
    groups = read("No;Name;Typ;R1\n1;Li, Na;甲组;2w1\n2;Wu, Yi;乙组;1b0")
    assert groups.report.players[0].name == "Li, Na"
    assert "C (Typ)" in said(groups, "unread-columns")


def test_each_unread_column_and_line_is_named():
    rows = ["CHN;x;2w1;3", "CHN;;1b0;4"]
    reading = read(f"迎春杯\n男子组\n{table('No;Name;FED;;R1;TB1', *rows)}\n电话 13800000000")
    assert [player.club for player in reading.report.players] == [None, None]
    assert said(reading, "unread-columns").endswith(": C (FED), D, F (TB1).")
    assert said(reading, "unread-lines").endswith(": “男子组”, “电话 …”.")


def test_an_unread_sheet_is_named():
    header, *rows = (line.split(";") for line in CHESS.splitlines())
    sheets = [OutputSheet("甲", header, rows), OutputSheet("名次", ["名次", "姓名"], [[1, "An"]])]
    assert found(read(xlsx_bytes(sheets)), "note") == [("unread-table", "sheet “名次”")]


@pytest.mark.parametrize(
    ("titles", "name"),
    [
        ("Servertime 07.08.2026 21:28:23", None),
        ("Servertime 07.08.2026\nHome FAQ\nCup\nLast update 1.8.\nLists\nPairings", "Cup"),
        ("Logged on: Gast\nArabic ARM\nCup: Girls\nLast update 1.8.\nLists", "Cup: Girls"),
        ("Last update 1.8.\nCup\nStarting rank crosstable", "Cup"),
    ],
)
def test_a_sites_own_lines_never_name_the_event(titles, name):
    assert report_in(f"{titles}\n{CHESS}").name == name


def test_a_sites_menus_never_name_a_pairing_sheet():
    titles = "Servertime 07.08.2026\nHome FAQ\nCup\nLast update 1.8.\nLists"
    assert report_in(f"{titles}\nWhite;Result;Black\nAn;1-0;Bo\nCai;0-1;Du").name == "Cup"


def test_chinese_names_that_the_arbiter_leaves_out_are_not_read():
    content = (LAYOUTS / "chinese-names-under-typ.txt").read_text("utf-8")
    report = report_in(content, columns=as_previewed(content) | {3: ""})
    assert report.players[0].name == "Xu, Zhixia"


def test_standings_with_many_tie_breaks_are_named_as_standings():
    rows = ["3;0;4,5;6;2;1;1850;12", "2;1;5;4;1;0;1790;3", "1;0;5;2;1;1;1500;-4"]
    standings = table("Rk.;Name;Pts.;TB1;TB2;TB3;TB4;TB5;Rp;rtg+/-", *rows)
    assert found(read(standings)) == [("standings-only", "row 1")]


def test_a_draw_against_a_loss_says_how_to_leave_it_unrated():
    assert "Not to be rated" in said(read(CHESS.replace("2w½", "2w0")), "not-mirrored")
    ruled = report_in(CHESS.replace("2w½", "2w-").replace("4b½", "4b-"))
    assert "1:204f" in results(ruled)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "shifted") for name in ("4w1", "14b½", "+W4", "1850", "-1")),
        *(
            (name.encode("gbk").decode("cp1252"), "encoding")
            for name in ("黄浩霞", "李娜", "王玥", "王赟", "刘祎")
        ),
        *((name, "encoding") for name in ("JosÃ©", "M黮ler", "王\ufffd", "???")),
    ],
)
def test_a_name_that_cannot_be_one_is_an_error(name, cause):
    reading = read(CHESS.replace("Cai", name))
    assert found(reading) == [("not-a-name", "player 3")]
    assert cause in said(reading, "not-a-name")


@pytest.mark.parametrize(
    "name", ["Guðþór Þórðarson", "Määttä, Yrjö", "Üçüncü, Ali", "艾力·买买提", "Li (李娜)", "W1"]
)
def test_unusual_names_are_names(name):
    assert report_in(CHESS.replace("Cai", name)).players[2].name == name


def test_a_chosen_encoding_decides():
    data = CHESS.replace("½", "=").replace("Cai", "陳小華").encode("big5")
    assert read_file(data, encoding="big5")[0].report.players[2].name == "陳小華"


def test_a_rating_of_nought_with_a_star_is_none():
    report = report_in(table("No;Name;Rtg;R1", "0 *;2w1", "1850 *;1b0"))
    assert [player.rating for player in report.players] == [None, 1850]


def test_the_commands_take_the_encoding(tmp_path, capsys):
    path = tmp_path / "results.csv"
    path.write_bytes(CHESS.replace("½", "=").replace("Cai", "陳小華").encode("big5"))
    call_command("read_report", str(path), "--encoding", "big5")
    assert json.loads(capsys.readouterr().out)["players"][2]["name"] == "陳小華"


def test_a_total_that_cannot_be_read_is_named():
    assert found(read(CHESS.replace("1,5", "1.5e0")), "note") == [("unclear-total", "cell E3")]
