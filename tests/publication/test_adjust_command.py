"""The `adjust` command, and its table of many players."""

import pytest
import xlsxwriter
from django.core.management import CommandError

from tests.office import AMATEUR, issue, open_with, ratings_on, run

pytestmark = pytest.mark.django_db
APRIL = "2025-04-01"
UNCHANGED = {"A": 1500, "B": 1500, "C": 1500}


@pytest.fixture(autouse=True)
def _april_list():
    open_with(AMATEUR, "2025-02-01", **UNCHANGED)
    issue(AMATEUR, APRIL)


def adjust(*words):
    return run("adjust", *words, "--system", AMATEUR, "--date", APRIL, "--reason", "decision")


def test_it_sets_removes_and_takes_back():
    printed = adjust("A", "--rating", "1600", "--dry-run")
    assert printed.split("\t")[3:] == [
        "A",
        "active 1500 30 2025-02-01",
        "active 1600 30 2025-02-01\n",
    ]
    assert ratings_on(AMATEUR, APRIL) == UNCHANGED
    assert adjust("A", "--rating", "1600") == printed
    adjust("B", "--remove")
    assert ratings_on(AMATEUR, APRIL) == {"A": 1600, "B": None, "C": 1500}
    adjust("A", "--undo")
    assert ratings_on(AMATEUR, APRIL)["A"] == 1500


@pytest.mark.parametrize(
    "words",
    [["A"], ["--remove"], ["A", "--remove", "--rating", "1600"], ["A", "--file", "any.csv"]],
)
def test_it_needs_exactly_one_decision(words):
    with pytest.raises(CommandError, match=r"--file|--rating"):
        adjust(*words)


def test_it_reads_chinese_headers_from_csv_and_from_a_workbook(tmp_path):
    table = tmp_path / "table.csv"
    table.write_text("编号,姓名,调整后等级分\nA,Player A,１６００\nB,,清零\n", encoding="gb18030")
    adjust("--file", table)
    assert ratings_on(AMATEUR, APRIL) == {"A": 1600, "B": None, "C": 1500}

    with xlsxwriter.Workbook(tmp_path / "table.xlsx") as book:
        sheet = book.add_worksheet()
        for index, row in enumerate([["编号", "等级分"], ["B", "撤销"], ["C", 1450]]):
            sheet.write_row(index, 0, row)
    adjust("--file", tmp_path / "table.xlsx")
    assert ratings_on(AMATEUR, APRIL) == {"A": 1600, "B": 1500, "C": 1450}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("B,,", "Write the new rating"),
        ("B,,0", "“0” is no adjustment"),
        ("B,,+25", "is no adjustment"),
        ("B,,-25", "is no adjustment"),
        ("B,,1500.5", "is no adjustment"),
        (",,1400", "number is missing"),
        ("X,,1400", "Nobody in the register"),
        ("A,,1400", "more than once"),
        ("B,王小明,1400", "another name"),
    ],
)
def test_one_bad_row_is_named_and_stops_them_all(tmp_path, row, cause):
    table = tmp_path / "table.csv"
    table.write_text(f"id,name,rating\nA,,1600\n{row}\n", encoding="utf-8")
    with pytest.raises(CommandError, match=cause) as refusal:
        adjust("--file", table)
    assert refusal.match("cell [ABC]3")
    assert ratings_on(AMATEUR, APRIL) == UNCHANGED
