"""Merged cells, saved web pages, and tables pasted from a browser."""

import io
import zipfile

import openpyxl
import pytest

from common.findings import Refusal
from common.spreadsheets.headers import Aliases, find_table
from common.spreadsheets.reading import decode, read_sheets

ALIASES = Aliases({"name": ["姓名"], "sex": ["性别"], "consent": ["同意公开"]})
MERGED_PAGE = """<table>
<tr><td colspan=3 rowspan=2>名册<tr>
<tr><th rowspan=2>姓名<th colspan=2>资料
<tr><th>性别<th>同意公开
<tr><td>孙大山<td rowspan=2>男<td rowspan="3">不同意
<tr><td>吴平原
<tr><td>周小河<td>女
<tr><td>郑青<td>女<td>同意
</table>"""


def merged_workbook():
    book = openpyxl.Workbook()
    rows = [["名册"], [], ["姓名", "资料"], [None, "性别", "同意公开"], ["孙大山", "男", "不同意"]]
    for row in [*rows, ["吴平原"], ["周小河", "女"], ["郑青", "女", "同意"]]:
        book.active.append(row)
    for cells in ("A1:C2", "A3:A4", "B3:C3", "B5:B6", "C5:C7", "F7:F20"):
        book.active.merge_cells(cells)
    target = io.BytesIO()
    book.save(target)
    return target.getvalue()


def rows_of(content):
    return read_sheets(content.encode())[0].rows


@pytest.mark.parametrize("data", [merged_workbook(), MERGED_PAGE.encode()], ids=["xlsx", "html"])
def test_a_merged_value_holds_for_each_row_that_it_covers(data):
    (sheet,) = read_sheets(data)
    assert [cell for row in sheet.rows[:2] for cell in row if cell] == ["名册"]
    table = find_table(sheet, ALIASES, ["name"])
    assert [list(cells.values()) for _row, cells in table.records()] == [
        ["孙大山", "男", "不同意"],
        ["吴平原", "男", "不同意"],
        ["周小河", "女", "不同意"],
        ["郑青", "女", "同意"],
    ]


def ods(span):
    target = io.BytesIO()
    with zipfile.ZipFile(target, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr(
            "content.xml",
            '<office:document-content><table:table table:name="A"><table:table-row>'
            f'<table:table-cell table:number-rows-spanned="{span}" office:value-type="string">'
            "<text:p>x</text:p></table:table-cell></table:table-row></table:table>"
            "</office:document-content>",
        )
    return target.getvalue()


def test_ods_is_read_unless_it_merges_rows():
    assert read_sheets(ods(1))[0].rows == [["x"]]
    with pytest.raises(Refusal, match="merged across rows"):
        read_sheets(ods(12))


def test_a_page_gives_its_headings_and_tables_without_its_banner():
    page = """<!-- saved --><html><title>Site</title><script>var a = "<tr>";</script>
    <table><tr><td>Welcome, guest<tr><td><h2>Spring <b>Cup</b></h2>Date : 2025/03/01
    <table><caption>Girls</caption><tr><th>Name<th><th>1.Rd
    <tr><td><table><tr><td><td><a href=x>Li,<br>Na</a></table><td>&nbsp;<td> 2w&frac12;</table>
    </table>"""
    assert rows_of(page) == [
        ["Spring Cup"],
        ["Date : 2025/03/01"],
        ["Girls"],
        ["Name", "", "1.Rd"],
        ["Li, Na", "", "2w½"],
    ]


@pytest.mark.parametrize("flag", ["\t\n", "\t\n\t"])
def test_a_row_that_a_flag_broke_is_whole_and_keeps_its_line(flag):
    pasted = f"No.\t \t\tName\t1.Rd\t2.Rd\n1{flag}GM\tLi\t2w1\t-1\n2{flag}\tWu\t1b0\t\n"
    assert rows_of(pasted)[1:] == [
        ["1", "", "GM", "Li", "2w1", "-1"],
        [],
        ["2", "", "", "Wu", "1b0"],
    ]


def test_short_rows_under_named_columns_are_not_joined():
    assert rows_of("name\tsex\tclub\tid\nLi\t\nWu\tF\nA\tF\tB\t1")[1:3] == [["Li"], ["Wu", "F"]]


def test_a_chosen_encoding_is_used_or_refused():
    assert decode("a\n黄浩霞".encode("gbk"), "gb18030") == "a\n黄浩霞"
    with pytest.raises(Refusal, match="Line 2 is not utf-8"):
        decode("a\n黄浩霞".encode("gbk"), "utf-8")


def test_empty_cells_that_a_browser_loses_after_a_flag_are_put_back():
    pasted = (
        "Bo.\t \t\tWhite\tResult\t\tBlack\t \tPGN\n"
        "1\t\nLi\t0 - 1\tGM\tWu\t\nPGN\n"
        "2\t\nIM\tAn\t1 - 0\t\tBo\t\n"
        "3\t\nDu\t1\t\tbye\t\t\n"
        "4\t\nFu\t0\t\tnot paired\t \n"
    )
    assert [row for row in rows_of(pasted)[1:] if row] == [
        ["1", "", "", "Li", "0 - 1", "GM", "Wu", "", "PGN"],
        ["2", "", "IM", "An", "1 - 0", "", "Bo"],
        ["3", "", "", "Du", "1", "", "bye"],
        ["4", "", "", "Fu", "0", "", "not paired"],
    ]
