from datetime import date
from decimal import Decimal

import pytest

from common.findings import Refusal
from common.spreadsheets import cells

SPELLINGS = [
    *(
        "2025-03-17",
        "2025/3/17",
        "2025.03.17",
        "20250317",
        "2025年3月17日",
        "２０２５－０３－１７",
        "17/03/2025",
        "3/17/2025",
    ),
    *(
        "17. 03. 2025",
        "March 17th, 2025",
        "Mon, 17 Mar 2025",
        "17-Mar-25",
        "2025-03-17T00:00:00",
        "45733",
    ),
]


@pytest.mark.parametrize("cell", SPELLINGS)
def test_a_date_is_read_in_any_spelling(cell):
    assert cells.parse_date(cell) == date(2025, 3, 17)


@pytest.mark.parametrize(
    "cell", ["03/04/2025", "25.03.17", "2025-02-30", "2025", "0025-03-17", "soon"]
)
def test_an_ambiguous_or_impossible_date_is_refused(cell):
    with pytest.raises(Refusal, match=cell):
        cells.parse_date(cell)


def test_only_other_dates_in_the_column_decide_day_and_month():
    assert cells.parse_date(
        "03/04/2025", cells.find_date_order(["25/03/2025", "2025-01-02", ""])
    ) == date(2025, 4, 3)
    assert cells.find_date_order(["03/04/2025", "2025-01-02"]) is None
    assert cells.find_date_order(["25/03/2025", "03/25/2025"]) is None


@pytest.mark.parametrize("cell", ["1975", "1975/00/00", "1975.  .", "1975年3月", "00.00.1975"])
def test_a_birth_without_a_day_is_its_year(cell):
    assert cells.parse_birth(cell) == "1975"


@pytest.mark.parametrize(
    ("parse", "cell", "expected"),
    [
        (cells.parse_integer, "１，８５０", 1850),
        (cells.parse_integer, "1850.0", 1850),
        (cells.parse_money, "¥1,200.50", Decimal("1200.50")),
        (cells.parse_sex, "女", "F"),
        (cells.parse_yes_no, "不同意", False),
        (cells.tidy_name, " 王　伟 ", "王伟"),
        (cells.tidy_name, "艾力•买买提", "艾力·买买提"),
        (cells.tidy_name, "Li\n Na", "Li Na"),
    ],
)
def test_a_cell_is_read_as_typed(parse, cell, expected):
    assert parse(cell) == expected


@pytest.mark.parametrize(
    ("parse", "cell"),
    [
        (cells.parse_integer, "1.850"),
        (cells.parse_integer, "18,5"),
        (cells.parse_money, "1.200"),
        (cells.parse_sex, "1"),
        (cells.parse_yes_no, "maybe"),
        (cells.parse_birth, "2999"),
    ],
)
def test_an_unclear_cell_is_refused(parse, cell):
    with pytest.raises(Refusal, match=cell):
        parse(cell)
