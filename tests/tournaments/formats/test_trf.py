from datetime import date

import pytest

from tests.tournaments.formats.invented import found, read, report_in, results
from tournaments.formats import read_file


def line(no, name, *rounds, code="001", id_="0", points=""):
    head = f"{code} {no:4} w  m {name:33} 1800 CHN {id_:>11} 2010/00/00 {points:>4} {no:4}"
    return head + "".join(f"{each:>10}" for each in rounds) + "\n"


PAIR = line(1, "An", "2 w 1") + line(2, "Bo", "1 b 0")


def test_only_one_half_and_nought_against_an_opponent_are_played():
    first = line(1, "An", "2 w =", "2 b +", "2 w W", "0000 - 1", "2 - -", "H", "")
    second = line(2, "Bo", "1 b =", "1 w -", "1 b L", "0000 - Z", "1 - -", "", "1")
    assert results(report_in(first + second)) == ["1:1=2", "2:1>2f", "3:1>2f", "5:102f"]


def test_the_national_row_gives_the_registers_number_and_name():
    rows = PAIR + line(1, "安然", code="CHN", id_="007") + line(2, "Autre", code="FRA", id_="L01")
    assert [(each.name, each.id) for each in report_in(rows).players] == [
        ("安然", "007"),
        ("Bo", None),
    ]


def test_a_name_retyped_at_another_length_shifts_nothing():
    rows = line(1, "An", "2 w 1", points="1.0").replace("An", "An Ran") + line(2, "Bo", "1 b 0")
    report = report_in(rows)
    assert (report.players[0].name, report.players[0].rating, results(report)) == (
        "An Ran",
        1800,
        ["1:1>2"],
    )


@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        ("24/09/2010", "02/10/2010", (date(2010, 9, 24), date(2010, 10, 2))),
        ("01/03/2025", "07/03/2025", (None, None)),
        ("10.09.13", "11.03.13", (None, None)),
        ("2126-02-01", "May 29, 2020", (None, date(2020, 5, 29))),
    ],
)
def test_an_unclear_date_is_left_for_the_arbiter(first, last, expected):
    reading = read(f"042 {first}\n052 {last}\n{PAIR}")
    assert (reading.report.start, reading.report.end) == expected
    assert (found(reading), len(found(reading, "note"))) == ([], expected.count(None))


def test_the_lines_of_2026_are_read():
    report = report_in(
        "### 012 x\n092 Swiss\n122 1+0\n222 40/6000+30:900+30\n"
        f"182 Vega\n310   1 Team\n999 ?\n{PAIR}"
    )
    assert (report.name, report.format, report.minutes, report.increment) == (None, "team", 115, 30)
    assert report.program == "Vega"


def test_every_fault_has_its_line():
    rows = (
        line(1, "An", "2 w 1", "2 w 1")
        + line(2, "Bo", "1 b 1", "1 b Q")
        + line(2, "Cai")
        + line(3, "Du", "9 w 1")
    )
    assert sorted(found(read(rows))) == [
        ("bad-result", "line 2, round 2"),
        ("doubled-number", "line 3"),
        ("missing-opponent", "line 4, round 1"),
        ("not-mirrored", "line 1, round 1"),
        ("not-mirrored", "line 1, round 2"),
    ]


def test_both_players_cannot_have_white():
    assert found(read(PAIR.replace("1 b 0", "1 w 0"))) == [("not-mirrored", "line 1, round 1")]


def test_a_draughts_total_may_count_two_for_a_win():
    rows = line(1, "An", "2 w 1", points="2.0") + line(2, "Bo", "1 b 0", points="0.0")
    assert read(rows, "draughts-100").findings == []
    assert found(read(rows), "note") == [("wrong-total", "line 1")]


def test_files_joined_end_to_end_are_separate_events():
    assert [each.section for each in read_file(f"012 A\n{PAIR}012 B\n{PAIR}".encode())] == [
        "A",
        "B",
    ]
