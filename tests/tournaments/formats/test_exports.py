from decimal import Decimal

import pytest
from msgspec.structs import astuple, replace

from common.spreadsheets.writing import OutputSheet, xlsx_bytes
from tests.tournaments.formats.invented import found, invented_swiss, read, report_in, results
from tournaments.formats.fmjd.writing import write_fmjd
from tournaments.formats.game_list.template import write_template
from tournaments.formats.trf.writing import write_trf
from tournaments.report import ReportGame

WRITERS = [write_trf, write_fmjd, write_template]


def plain():
    return invented_swiss(13, 7)


def awkward():
    report = invented_swiss(system="draughts-64")
    first, second, third = report.players[:3]
    first.name, first.club, first.title, first.fmjd, first.fmjd_id = (
        "=1+1",
        "北京队",
        "一级棋士",
        2210,
        "00123",
    )
    second.name, second.id, second.rank = '<b>"Long", ' + "x" * 40, "广东-0000000012", None
    third.name, third.id, third.guest, third.rank = "艾力·买买提", None, True, 1
    game = report.games[0]
    report.games.append(ReportGame(round=1, white=game.black, black=game.white, outcome="draw"))
    report.games[-2].rated = False
    return replace(
        report,
        name="@杯; 第1站",
        rounds=9,
        chief_arbiter_signed=True,
        entry_fees=Decimal("1200.50"),
        cm=801,
    )


def grid():
    pairs = [(1, 2), (3, 1), (2, 3), (2, 1)]
    games = [ReportGame(white=white, black=black, outcome="white") for white, black in pairs]
    return replace(invented_swiss(3), format="round-robin", games=games)


def in_order(report):
    return replace(report, games=sorted(report.games, key=lambda game: str(astuple(game))))


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("event", [plain, awkward, grid])
def test_an_export_reads_back_unchanged(write, event):
    assert in_order(report_in(write(event()), None)) == in_order(event())


@pytest.mark.parametrize("write", [write_trf, write_template])
def test_birth_dates_and_outside_ids_read_back(write):
    report = plain()
    report.players[0].birth_date, report.players[1].birth_date = "2010", "2011-03-04"
    report.players[0].fide_id, report.players[0].consent, report.players[0].region = (
        "0860001",
        "no",
        "广东/深圳",
    )
    assert report_in(write(report)).players == report.players


@pytest.mark.parametrize("write", WRITERS)
def test_a_line_break_in_a_name_starts_no_line(write):
    report = report_in(write(replace(plain(), name="杯\r\n001   99      Nobody")))
    assert (report.name, len(report.players)) == ("杯 001 99 Nobody", 13)


def test_a_trf_keeps_to_the_standard_columns():
    report = invented_swiss(2, 1)
    report.players[0] = replace(
        report.players[0], name="An", sex="F", rating=1800, fide_id="86", birth_date="2010"
    )
    report.games = [ReportGame(round=1, white=1, black=2, outcome="draw")]
    expected = [
        "001    1 w    An                                     CHN          86 2010/00/00"
        "  0.5    1     2 w =",
        "CHN    1 w    An                                1800 CHN       00001 2010/00/00",
    ]
    assert set(expected) <= set(write_trf(report).decode().splitlines())


def test_the_blank_template_has_only_its_games_missing():
    assert found(read(write_template())) == [("no-games", "")]


def filled(*games):
    players = OutputSheet("棋手", ["编号", "姓名"], [[1, "王伟"], [2, "王伟"], [3, "李娜"], [4]])
    return xlsx_bytes([players, OutputSheet("对局", ["轮次", "白方", "黑方", "结果"], games)])


def test_games_may_be_typed_in_many_ways():
    games = [
        ["第1轮", 1, "李 娜", "１：０"],
        [1, 2, "轮空", "1-0"],
        [2, 3, 2, "和"],
        [3, 1, 2, "-+"],
        [4, 1, 3, "0-0"],
    ]
    assert results(report_in(filled(*games))) == ["1:1>3", "2:2=3", "3:2>1f", "4:103f"]


def test_a_shared_name_a_missing_result_and_two_winners_are_named_by_cell():
    reading = read(filled([1, "王伟", 3, "1-0"], [2, 1, 3], [3, 1, 3, "1-1"], [4, 1, 9, "1-0"]))
    assert [where[-2:] for _, where in found(reading)] == ["B2", "D3", "D4", "C5"]


def test_a_list_of_games_alone_gives_its_players():
    report = report_in("Round,White,Black,Result\n1,An,Bo,2-0\n2,Bo,An,1-1", "draughts-100")
    assert ([each.name for each in report.players], results(report)) == (
        ["An", "Bo"],
        ["1:1>2", "2:1=2"],
    )
