"""A refusal names its cause and place, and a note names whatever was not read."""

import json

import msgspec
import pytest

from tests.tournaments.formats.invented import found, invented_swiss, read
from tests.tournaments.formats.test_trf import PAIR, line
from tournaments.formats.game_list.template import write_template
from tournaments.formats.options import read_with_options

TAGS = '[Event "Cup"]\n[White "An"]\n[Black "Bo"]\n[Result "1-0"]\n\n'
US_CHESS = " Pair | Player Name |Total|Round|\n    1 | AN RAN      |1.0  |W   2|\n"
TABLE = "No.,Name,1.Rd\n1,An,2w1\n2,Bo,1b0\n"
PAIRINGS = "Round,White,Black,Result\n1,An,Bo,1-0\n"
REVERSED = "First day : 2025-03-07\nLast day : 2025-03-01\n"


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (TAGS + "1. e4 e5 1-0", "a PGN"),
        (TAGS + "1. 32-28 19-23 2-0", "a PDN"),
        (TAGS + "1. c3-d4 f6-g5 2-0", "a PDN"),
        ('[GameType "20"]\n' + TAGS, "a PDN"),
        (US_CHESS, "a US Chess crosstable"),
        (f"<html><pre>{US_CHESS}</pre></html>", "a US Chess crosstable"),
    ],
)
def test_another_kind_of_file_is_named(content, kind):
    (finding,) = read(content).findings
    assert str(finding).startswith(f"This is {kind}")
    assert "Export" in str(finding)


def backwards():
    report = invented_swiss()
    report.start, report.end = report.end, report.start
    return report


@pytest.mark.parametrize(
    ("content", "place"),
    [
        (f"042 2025/03/07\n052 2025/03/01\n{PAIR}", "line 2"),
        (REVERSED + TABLE, "A2"),
        (REVERSED + PAIRINGS, "A2"),
        (write_template(backwards()), "B5"),
        (msgspec.json.encode(backwards()), "“end”"),
    ],
    ids=["trf", "crosstable", "pairings", "template", "json"],
)
def test_reversed_dates_have_their_place(content, place):
    ((code, where),) = found(read(content))
    assert code == "dates-reversed"
    assert place in where


def test_an_option_can_put_reversed_dates_right():
    data = (REVERSED + TABLE).encode()
    assert found(read_with_options(data, {"end": "2025-03-08"})[0]) == []
    assert found(read_with_options(data, {"end": "2025-03-02"})[0]) == [("dates-reversed", "")]


def doubled():
    report = invented_swiss()
    report.players[-1].no = 11
    return report


@pytest.mark.parametrize(
    ("content", "place"),
    [
        (PAIR + line(3, "Cai", "4 w 1", "4 b 1") + line(3, "Du", "3 b 0", "3 w 0"), "line 4"),
        (TABLE + "3,Cai,4w1\n3,Du,3b0", "A5"),
        (write_template(doubled()), "A16"),
        (msgspec.json.encode(doubled()), "players[11].no"),
    ],
    ids=["trf", "crosstable", "template", "json"],
)
def test_a_doubled_start_number_comes_first_with_its_place(content, place):
    (code, where), *others = found(read(content))
    assert code == "doubled-number"
    assert place in where
    assert not {"doubled-number", "cut-off"} & {code for code, _ in others}


def test_a_pairing_sheets_doubled_start_number_comes_first_too():
    sheet = "Round,No.,White,Result,Black,No.\n1,1,An,1-0,Bo,2\n1,3,Cai,1-0,Du,2"
    first = read(sheet).findings[0]
    assert "E3" in str(first.where)
    assert "start number 2" in str(first.message).lower()


def test_a_trfs_ordinary_records_get_no_note():
    head = "032 CHN\n062 2\n072 0\n112 Wu\n162  W 1.0    D 0.5\nXXC white1\nDDD SSSS\n### Hello\n"
    reading = read(head + "01234567890123456789\n" + PAIR)
    assert reading.report.name is None
    assert (reading.findings, reading.report.players[0].club) == ([], None)


@pytest.mark.parametrize(
    ("extra", "code"),
    [
        ("162  W 3.0    D 1.0\n", "unread-records"),
        ("240 H   1    2\n", "unread-records"),
        ("022 Xi'an\n", "unread-records"),
        (line(9, "安然", code="CHN"), "unread-records"),
        (line(1, "Autre", code="FRA"), "unread-records"),
        (line(3, "Cai", points="one"), "unclear-total"),
        ("062 3\n", "player-count"),
        ("122 slow\n", "unclear-minutes"),
        ('### Player {"no": 1, "byes": "many"}\n', "unclear-byes"),
    ],
)
def test_what_a_trf_does_not_use_is_named(extra, code):
    assert found(read("022 Wuxi\n" + PAIR + extra), "note") == [(code, "line 4")]


def test_every_unknown_json_field_is_named_or_counted():
    document = json.loads(msgspec.json.encode(invented_swiss()))
    document["date"] = 1
    for game in document["games"]:
        game["date"] = 1
    places = [where for _, where in found(read(json.dumps(document)), "note")]
    assert places == ["the field “date”", "the field “games[0].date”"]
    document |= {f"extra{each}": 1 for each in range(21)}
    assert str(read(json.dumps(document)).findings[-1]).startswith("3 more")
