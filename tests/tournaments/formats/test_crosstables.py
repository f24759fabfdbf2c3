import csv
from datetime import date

import pytest

from common.spreadsheets.writing import OutputSheet, xlsx_bytes
from tests.tournaments.formats.invented import TYPED, found, read, report_in, results
from tournaments.formats import read_file
from tournaments.formats.crosstable.mapping import preview_columns
from tournaments.formats.shared.time_control import read_time_control

GAMES = ["1:1>3", "1:2=4", "2:2>1", "2:3>4f"]
CHESS = (
    "No.;Name;1.Rd;2.Rd;Pts.\n1;An;3w1;2b0;1\n2;Bo;4b½;1w1;1,5\n3;Cai;1b0;4w+;1\n4;Du;2w½;3b-;0,5\n"
)
SAMPLES = list(
    csv.DictReader((TYPED / "expected.tsv").read_text("utf-8").splitlines(), delimiter="\t")
)


def table(header, *rows):
    return "\n".join(
        [
            header,
            *(
                f"{no};{name};{row}"
                for no, (name, row) in enumerate(zip("ABCD", rows, strict=False), 1)
            ),
        ]
    )


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["file"])
def test_one_event_reads_the_same_however_it_was_typed(sample):
    data = (TYPED / sample["file"]).read_bytes()
    if sample["played_games"] == "refused":
        assert found(read(data, sample["system"]))
        return
    report, plain = (
        report_in(data, sample["system"]),
        report_in((TYPED / "crosstable-gbk.csv").read_bytes()),
    )
    assert results(report) == results(plain)
    assert sum(game.played for game in report.games) == int(sample["played_games"])
    assert [(each.name, each.rank) for each in report.players] == [
        (each.name, each.rank) for each in plain.players
    ]


@pytest.mark.parametrize(
    ("system", "header", "rows"),
    [
        ("chess-local", "R1;R2", ["3w1;2b0", "4b=;1w1", "1b0;4w+", "2w0.5;3b-"]),
        ("chess-local", "1;2", ["3w1;2s0", "4s½;1w1", "1s0;4w1K", "2w1/2;3s0K"]),
        (
            "chess-local",
            "1.Rd.;;;2.Rd.",
            ["3;w;1;2;b;0", "4;b;x;1;w;1", "1;b;0;4;-;+", "2;w;x;3;-;-"],
        ),
        ("chess-local", "Round 1;Round 2", ["W3;L2", "D4;W1", "L1;X4", "D2;F3"]),
        ("chess-local", "Ronde 1;Ronde 2", ["+ 3B;- 2N", "= 4N;+ 1B", "- 1N;> 4B", "= 2B;< 3N"]),
        (
            "chess-local",
            "第一轮;第二轮",
            ["3先胜;2后负", "4后和;1先胜", "1后负;4先+", "2先和;弃权"],
        ),
        ("draughts-100", "R1;R2", ["3w2;2b0", "4b1+;1w2", "1b0;4w+", "2w1-;3b-"]),
        ("draughts-100", "R1;R2", ["2/3w;0/2z", "1/4z;2/1w", "0/1z;+/4w", "1/2w;-/3z"]),
        (
            "draughts-64",
            "第1轮对手;第1轮得分;第2轮对手;第2轮得分",
            ["3;2;2;0", "4;1;1;2", "1;0;4弃;2", "2;1;3弃;0"],
        ),
        ("draughts-64", "对手;积分;对手;积分", ["3;2;2;0", "4;1;1;2", "1;0;4弃;2", "2;1;3弃;0"]),
        (None, "R1;R2", ["3w2;2b0", "4b1;1w2", "1b0;4w+", "2w1;3b-"]),
        (
            "draughts-64",
            "第1轮;;第2轮\n;;对手;积分;对手;积分",
            ["3;2;2;0", "4;1;1;2", "1;0;4;2", "2;1;3弃;0"],
        ),
        (
            "draughts-64",
            "第1轮;;第2轮\n;;积分;对手;积分;对手",
            ["2;3;2;2", "1;4;3;1", "0;1;2;4弃", "1;2;1;3弃"],
        ),
    ],
)
def test_every_way_to_write_a_round_gives_the_same_games(system, header, rows):
    assert results(report_in(table(f"编号;姓名;{header}", *rows), system)) == GAMES


def test_a_table_lined_up_with_spaces_is_read():
    report = report_in("Rk.  Name      1.Rd\n1    Li, Na    2w1\n2    王　伟    1b0")
    assert ([each.name for each in report.players], results(report)) == (
        ["Li, Na", "王伟"],
        ["1:1>2"],
    )


def test_colours_are_read_in_the_tables_own_language():
    assert report_in(table("No;Name;R1", "2b1", "1n0")).games[0].white == 1
    assert report_in(table("No;Name;R1", "2b1", "1w0")).games[0].white == 2


def test_a_grid_is_a_round_robin_without_rounds():
    report = report_in(table("No;Name;1;2;3", "*;1;½", "0;X;-", "0,5;+;"))
    assert results(report) == [":1=3", ":1>2", ":3>2f"]
    assert (report.format, report.rounds) == ("round-robin", 3)


def test_a_grid_may_be_headed_by_names_and_hold_two_results_a_cell():
    report = report_in(table("No;Name;A;B;C", "**;1 ½;01", "0 ½;**;1 1", "10;0 0;**"))
    assert results(report) == [":1=2", ":1>2", ":1>3", ":2>3", ":2>3", ":3>1"]
    assert report.rounds == 6


def test_a_round_may_hold_two_games():
    assert results(report_in(table("No;Name;R1", "2w2 2b1", "1b0 1w1"), "draughts-64")) == [
        "1:1=2",
        "1:1>2",
    ]


def test_a_dummy_is_a_bye_and_an_absentee_is_still_an_entrant():
    report = report_in("No;Name;R1\n1;A;2w1\n2;B;1b0\n3;dummy77;4w1\n4;Dummy;3b0\n5;E;")
    assert ([each.name for each in report.players], results(report)) == (
        ["A", "B", "dummy77", "E"],
        ["1:1>2"],
    )


def test_opponents_are_rows_where_tied_places_are_blank():
    report = report_in("Rk.;Name;R1;Pts\n1;A;4w1;1\n;B;3b1;1\n3;C;2w0;0\n;D;1b0;0")
    assert (results(report), [each.rank for each in report.players]) == (
        ["1:1>4", "1:2>3"],
        [1, 1, 3, 3],
    )


def test_two_readings_that_differ_are_refused():
    both = "Rk.;SNo;Name;R1\n1;2;A;3w1\n2;1;B;4w1\n3;4;C;1b0\n4;3;D;2b0"
    assert found(read(both)) == [("two-readings", "cell D3")]


def test_every_faulty_cell_is_named_at_once():
    reading = read(CHESS.replace("1b0", "1b1").replace("1w1", "3月1日"))
    assert sorted(found(reading)) == [
        ("bad-result", "cell D3"),
        ("not-mirrored", "cell C2"),
        ("not-mirrored", "cell D2"),
    ]


@pytest.mark.parametrize(
    ("system", "rows"), [("chess-local", ["2w2", "1b0"]), ("draughts-100", ["2w1", "1b0"])]
)
def test_the_other_games_scale_is_read_with_a_note(system, rows):
    reading = read(table("No;Name;R1", *rows), system)
    assert (results(reading.report), found(reading)) == (["1:1>2"], [])
    assert found(reading, "note") == [("other-scale", "row 1")]


def test_points_on_a_third_scale_are_refused():
    reading = read(table("No;Name;R1", "2w9", "1b3"), "draughts-100")
    assert found(reading) == [("wrong-scale", "cell C2")]


def test_two_losses_are_a_double_forfeit_only_if_the_totals_agree():
    assert results(report_in(table("No;Name;R1;Pts", "2w0;0", "1b0;0"))) == ["1:102f"]
    assert found(read(table("No;Name;R1;Pts", "2w0;1", "1b0;0"))) == [("not-mirrored", "cell C2")]


def test_a_question_mark_is_a_lost_half_only_if_the_totals_agree():
    assert results(report_in(CHESS.replace("½", "?"))) == GAMES
    assert found(read(table("No;Name;R1;Pts", "2w?;0", "1b?;0"))) == [("not-mirrored", "cell C2")]


def test_wins_written_only_as_plus_are_not_taken_for_forfeits():
    signs = table("No;Name;R1;R2", "3w+;2b-", "4b=;1w+", "1b-;4w+", "2w=;3b-")
    assert found(read(signs)) == [("only-forfeits", "")]


def test_a_wrong_total_is_only_a_note():
    reading = read(CHESS.replace("1,5", "2"))
    assert (found(reading), found(reading, "note")) == ([], [("wrong-total", "row 3")])


def test_an_opponent_without_a_result_is_not_taken_for_a_bye_in_silence():
    reading = read(CHESS.replace("4w+", "4").replace("3b-", "3"))
    assert found(reading, "note")[0] == ("odd-bye", "cell D4 and 1 more")


def test_standings_and_cut_off_tables_say_what_they_are():
    assert found(read((TYPED / "standings-only.csv").read_bytes())) == [("standings-only", "row 1")]
    assert found(read(CHESS.rpartition("4;Du")[0]))[0] == ("cut-off", "")


def test_titles_and_footers_give_the_events_facts():
    titles = "迎春杯成绩表\n比赛时间：2025年3月1日至7日;;地点：;深圳\n"
    titles += "Time control (Rapid) : 25 min + 5 secs\n\n"
    report = report_in(f"{titles}{CHESS}\n裁判长：赵一;;编排长：钱二;日期：2025-03-09\n")
    assert (report.name, report.start, report.end) == ("迎春杯", date(2025, 3, 1), date(2025, 3, 7))
    assert (report.place, report.minutes, report.increment) == ("深圳", 25, 5)
    assert (report.chief_arbiter, report.pairing_officer, len(report.players)) == (
        "赵一",
        "钱二",
        4,
    )


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("90+30", (90, 30)),
        ("1:30 + 10 from move 1", (90, 10)),
        ("100'x40+15'+30\"", (115, 30)),
        ("每方1小时20分钟，每步加30秒", (80, 30)),
        ("90 min/40 moves + 30 min + 30 sec per move", (120, 30)),
        ("1,5 h", (90, 0)),
        ("180+2", None),
        ("moves/time, increment", None),
    ],
)
def test_a_time_control_is_read_or_left_alone(cell, expected):
    assert read_time_control(cell) == expected


def test_each_sheet_of_a_workbook_is_an_event():
    header, *rows = (line.split(";") for line in CHESS.splitlines())
    pages = [OutputSheet(name, header, rows, titles=["迎春杯"]) for name in ("男子组", "女子组")]
    readings = read_file(
        xlsx_bytes([*pages, OutputSheet("名次", ["名次", "姓名"], [[1, "An"]])]), "chess-amateur"
    )
    assert [(each.section, each.report.name, results(each.report)) for each in readings] == [
        ("男子组", "迎春杯 男子组", GAMES),
        ("女子组", "迎春杯 女子组", GAMES),
    ]


def test_tables_under_one_another_are_events_but_pages_are_one():
    readings = read_file(f"迎春杯\n甲组\n{CHESS}\n乙组\n{CHESS}".encode(), "chess-amateur")
    assert [each.report.name for each in readings] == ["迎春杯 甲组", "迎春杯 乙组"]
    paged = CHESS.replace("3;Cai", f"Page 2\n{CHESS.splitlines()[0]}\n3;Cai")
    assert results(report_in(paged)) == GAMES


def test_unknown_headers_can_be_mapped():
    foreign = CHESS.replace("Name;1.Rd;2.Rd", "Nimi;Eka;Toka")
    assert found(read(foreign)) == [("unknown-headers", "row 2")]
    preview = preview_columns(foreign.encode())
    assert (preview.header[1], preview.rows[0][1]) == ("Nimi", "An")
    assert preview.roles == ["no", "", "round", "round", "points"]
    assert (
        results(report_in(foreign, columns=dict(enumerate(preview.roles)) | {1: "name"})) == GAMES
    )


def test_a_round_under_an_unknown_header_is_never_dropped():
    extra = CHESS.replace("2.Rd", "加赛")
    assert found(read(extra)) == [("unknown-headers", "cell D2")]
    assert (
        results(report_in(extra, columns=dict(enumerate(preview_columns(extra.encode()).roles))))
        == GAMES
    )
