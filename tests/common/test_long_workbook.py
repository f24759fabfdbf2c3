from io import BytesIO

import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from common.spreadsheets.writing import OutputSheet, write_long_xlsx

HEADER = ["名次", "Name"]


def written(rows, header=HEADER):
    target = BytesIO()
    write_long_xlsx(target, OutputSheet("a/b", header, iter(rows), widths=[8, 16]))
    target.seek(0)
    return target


def read(target):
    return (
        CalamineWorkbook.from_filelike(target)
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )


def test_text_stays_text_and_a_first_blank_does_not_decide_a_columns_type():
    texts = ["007", "=1+1", "<r><t>x</t></r>", "a&b", "_x0041_", " a ", "https://example.org", "𠮷"]
    rows = [[None, "王**"], *([rank, cell] for rank, cell in enumerate(texts, 1))]
    assert read(written(rows)) == [HEADER, ["", "王**"], *rows[1:]]
    sheet = openpyxl.load_workbook(written(rows)).active
    assert {cell.data_type for cell in sheet["B"]} == {"s"}
    assert sheet.freeze_panes == "A2"


def test_a_text_column_keeps_what_is_typed_into_it_as_text():
    target = BytesIO()
    write_long_xlsx(target, OutputSheet("a", HEADER, [["007", 5]], widths=[8], text_columns=[0]))
    sheet = openpyxl.load_workbook(target).active
    assert [cell.number_format for cell in sheet[2]] == ["@", "General"]
    assert sheet.column_dimensions["A"].number_format == "@"
    assert [int(sheet.column_dimensions[letter].width) for letter in "AB"] == [8, 14]


def test_a_fault_among_the_rows_is_raised_and_does_not_end_the_table():
    def rows():
        yield from [[1, "a"], [2, "b"]]
        raise OSError("lost")

    with pytest.raises(OSError, match="lost"):
        written(rows())


def test_an_empty_table_keeps_its_header():
    assert read(written([])) == [HEADER]


def test_a_repeated_heading_is_refused_and_loses_no_column():
    with pytest.raises(ValueError, match="one heading"):
        written([[1, 2]], header=["a", "a"])
