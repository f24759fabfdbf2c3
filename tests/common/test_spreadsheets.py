import io
from datetime import date
from decimal import Decimal

import openpyxl
import pytest

from common.findings import Refusal
from common.spreadsheets.headers import Aliases, find_table
from common.spreadsheets.reading import decode, read_sheets
from common.spreadsheets.writing import OutputSheet, csv_bytes, file_name, xlsx_bytes

ALIASES = Aliases({"id": ["编号"], "name": ["姓名"]})
AWKWARD = ["007", "=1+1", "+86", "-", "@a", "'=b", 'say "hi", then;', "a\nb", "<r>x</r>", "_x0041_"]


def records(content):
    (sheet,) = read_sheets(content.encode())
    table = find_table(sheet, ALIASES, ["id", "name"])
    return [(str(table.where(row, "name")), *cells.values()) for row, cells in table.records()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_chinese_text_is_read_in_any_encoding(encoding):
    assert decode("编号,姓名\r\n1,陈浩然\r".encode(encoding)) == "编号,姓名\n1,陈浩然\n"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_table_full_of_halves_is_not_taken_for_chinese(encoding):
    content = "".join(f"{no};José;{no + 7}w½;{no + 9}b½;{no * 3}w1;{no}b½\n" for no in range(60))
    assert decode(content.encode(encoding)) == content


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", "，", "  "])
def test_a_table_is_found_under_titles_whatever_its_separator(separator):
    content = "名册\n\nID,姓名/Name\n007,王伟\n\n8,李娜\n".replace(",", separator)
    assert records(content) == [("cell B4", "007", "王伟"), ("cell B6", "8", "李娜")]


def test_commas_in_names_do_not_split_them():
    assert records("id;name\n1;Li, Na\n2;Wang, Wei") == [
        ("cell B2", "1", "Li, Na"),
        ("cell B3", "2", "Wang, Wei"),
    ]


def test_a_row_of_sums_is_not_a_record():
    assert records("id,name,a,b\n1,A,3,4\n合计,,3,4") == [("cell B2", "1", "A")]


def test_rows_may_leave_off_their_last_cells():
    assert records("id,name,sex,club\n1,A,M\n2,B") == [("cell B2", "1", "A"), ("cell B3", "2", "B")]


def test_repeated_headers_and_footers_are_not_records():
    assert records("id,name\n1,A\nid,name\n2\n合计,2人") == [
        ("cell B2", "1", "A"),
        ("cell B4", "2", ""),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,name\n1,Li, Na\n2,B", "row 2: This row has more cells"),
        ('id,name\n1,"A\n2,B', "Line 2 has a quotation mark"),
        ("id,编号,name\n1,2,A", "mean the same"),
        ("<html><table>", "web page"),
        ("PK\x03\x04 and no more", "damaged"),
    ],
)
def test_an_unclear_table_is_refused_with_its_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        records(content)


def test_a_workbook_keeps_its_row_numbers_and_hides_its_hidden_sheets():
    book, target = openpyxl.Workbook(), io.BytesIO()
    book.active["B3"], book.active["C3"], book.active["D3"] = 12.0, date(2025, 3, 1), "#REF!"
    hidden = book.create_sheet()
    hidden["A1"], hidden.sheet_state = "old", "hidden"
    book.save(target)
    (sheet,) = read_sheets(target.getvalue())
    assert (sheet.rows[2], str(sheet.where(2, 27))) == (
        ["", "12", "2025-03-01", "#REF!"],
        "sheet “Sheet”, cell AB3",
    )


@pytest.mark.parametrize(
    "write", [csv_bytes, lambda rows: xlsx_bytes([OutputSheet("a/b", rows[0], rows[1:])])]
)
def test_what_is_written_reads_back_unchanged(write):
    rows = [AWKWARD, [*AWKWARD[:6], None, -3, Decimal("1.5"), date(2025, 3, 1)]]
    assert read_sheets(write(rows))[0].rows == [
        AWKWARD,
        [*AWKWARD[:6], "", "-3", "1.5", "2025-03-01"],
    ]


def test_text_is_never_a_formula():
    assert csv_bytes([["=1+1", "\t@a", -3]]).decode("utf-8-sig") == "'=1+1,'@a,-3\r\n"
    sheet = openpyxl.load_workbook(
        io.BytesIO(xlsx_bytes([OutputSheet("a", ["=1+1", "{=A1}", "007"], [])]))
    ).active
    assert [cell.data_type for cell in sheet[1]] == ["s"] * 3


def test_a_file_name_is_harmless():
    assert (file_name('../迎春杯\r\n"x"', "csv"), file_name("..", "trf")) == (
        "迎春杯_x.csv",
        "file.trf",
    )
