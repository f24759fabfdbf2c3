import json

import msgspec
import pytest

from tests.tournaments.formats.invented import found, read, report_in
from tests.tournaments.formats.test_trf import line
from tests.tournaments.formats.test_trf_export import on_screen, with_free_rounds
from tournaments.formats.game_list.template import write_template
from tournaments.formats.stages import join_stages


def byes(report):
    return [(each.byes, each.bye_rounds) for each in report.players]


def test_a_trf_keeps_each_byes_round_and_letter():
    rows = line(1, "An", "2 w 1", "0000 - F", "0000 - Z", "0000 - H", points="2.5")
    rows += line(2, "Bo", "1 b 0", "0000 - Z", "0000 - U", "0000 - Z", points="1.0")
    rows += line(3, "Cai", "", "", "", "", points="1.0")
    assert byes(report_in(rows)) == [(1.5, "2F 4H"), (1, "3U"), (1, None)]


@pytest.mark.parametrize(
    ("cells", "total", "expected"),
    [
        ("0,-1", "2", (1, "3U")),
        ("-½,-1", "2.5", (1.5, "2H 3U")),
        ("0,轮空", "1.5", (0.5, "3H")),
        ("0,-1", "1.5", (0.5, "3H")),
        ("-1,-1", "2", (1, None)),
    ],
)
def test_a_crosstable_keeps_them_where_the_total_agrees(cells, total, expected):
    table = f"No.,Name,1.Rd,2.Rd,3.Rd,Pts.\n1,An,2w1,{cells},{total}\n"
    table += "2,Bo,1b0,3w1,3b1,2\n3,Cai,0,2b0,2w0,0"
    assert byes(report_in(table))[0] == expected


def test_a_pairing_sheet_keeps_them():
    sheet = "Round,White,Black,Result\n1,An,Bo,1-0\n1,Cai,bye,1\n2,Cai,An,1-0\n2,Bo,bye,½"
    assert byes(report_in(sheet)) == [(None, None), (0.5, "2H"), (1, "1U")]


@pytest.mark.parametrize("write", [write_template, msgspec.json.encode])
def test_the_template_and_json_need_no_total(write):
    assert byes(report_in(write(with_free_rounds(bye_rounds="4h, 1"))))[2] == (1.5, "1U 4H")


def test_a_later_stages_byes_move_with_its_rounds():
    stages = [with_free_rounds(byes=1, bye_rounds="2U"), with_free_rounds(byes=1, bye_rounds="1F")]
    assert byes(join_stages(stages).report)[2] == (2, "2U 5F")


@pytest.mark.parametrize("rounds", ["3U", "9U"])
def test_a_bye_in_no_free_round_does_not_count(rounds):
    reading = read(msgspec.json.encode(with_free_rounds(bye_rounds=rounds)))
    assert found(reading, "note") == [("bye-not-counted", "player 3")]
    assert on_screen(reading.report)[3] == 1


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({"byes": 0.5, "bye_rounds": "1U"}, "wrong-byes"),
        ({"bye_rounds": "1U 1H"}, "bad-value"),
        ({"bye_rounds": "0.5"}, "bad-value"),
    ],
)
def test_unclear_byes_are_an_error(given, code):
    document = json.loads(msgspec.json.encode(with_free_rounds()))
    document["players"][2] |= given
    assert [code for code, _ in found(read(json.dumps(document)))] == [code]
