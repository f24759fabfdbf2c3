"""A fault of the workbook reader is not blamed on the file."""

import io
import zipfile

import pytest

from common.findings import Refusal
from common.spreadsheets.reading import read_sheets
from common.spreadsheets.writing import OutputSheet, xlsx_bytes

OLDER_LIBRARY = """
CalamineSheet = CellError = SheetTypeEnum = SheetVisibleEnum = None
class PasswordError(Exception): ...
class CalamineWorkbook: ...
"""


@pytest.mark.parametrize(
    ("library", "cause"),
    [("", "ImportError"), (OLDER_LIBRARY, "from_filelike"), ("raise MemoryError", "MemoryError")],
)
def test_a_broken_reader_is_named_and_its_cause_logged(
    library, cause, tmp_path, monkeypatch, caplog
):
    (tmp_path / "python_calamine.py").write_text(library, "utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(Refusal, match="workbook reader is broken"):
        read_sheets(xlsx_bytes([OutputSheet("players", ["name"], [["张明"]])]))
    assert cause in caplog.text


def test_a_working_reader_still_calls_a_damaged_file_damaged():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook")
    with pytest.raises(Refusal, match="The file is damaged"):
        read_sheets(data.getvalue())
