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


def test_an_empty_table_keeps_its_header():
    assert read(written([])) == [HEADER]


def test_a_repeated_heading_is_refused_and_loses_no_column():
    with pytest.raises(ValueError, match="one heading"):
        written([[1, 2]], header=["a", "a"])
