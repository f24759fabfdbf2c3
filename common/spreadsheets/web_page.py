"""Lays a saved web page out as rows of cells. Many web systems export one, and call it .xls."""

import re
from typing import NamedTuple

from lxml import etree

from common.findings import Refusal, Text, text
from common.spreadsheets.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, table_too_large

MAX_PAGE_CHARACTERS = 10_000_000
MAX_TAGS = 1_000_000
MAX_ATTRIBUTES = 200
MAX_NESTING = 256  # The library's own limit.

_WEB_PAGE = re.compile(
    r"\s*<(\?xml|!--|!doctype|(html|head|meta|style|body|div|center|table|h[1-6])\b)", re.IGNORECASE
)
_NOT_CONTENT = ("title", "script", "style", "noscript", "template", "nav", "select", "button")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = (*_HEADINGS, "p", "div", "br", "li", "td", "th", "caption", "table")


class _MergedCell(NamedTuple):
    value: str
    last_row: int


def is_web_page(content: str) -> bool:
    return bool(_WEB_PAGE.match(content))


def split_web_page(content: str) -> list[list[str]]:
    """Returns the rows of the page's tables, and a row for each line of text round them."""
    page = _parse(content)
    if page is None or page.find(".//tr") is None:
        message = text(
            "The file is a web page or XML with no table in it. "
            "Open it in a spreadsheet and save it as xlsx, or paste the table."
        )
        raise Refusal(message)
    etree.strip_elements(page, *_NOT_CONTENT, with_tail=False)
    layout = _PageLayout()
    layout.add_element(page)
    layout.end_line()
    return layout.rows


def _parse(content: str) -> etree._Element | None:
    if len(content) > MAX_PAGE_CHARACTERS or content.count("<") > MAX_TAGS:
        raise Refusal(_page_too_large())
    data = content.encode(errors="replace")
    etree.fromstring(data, etree.HTMLParser(encoding="utf-8", target=_AttributeLimit()))
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    page = etree.fromstring(data, parser)
    if parser.error_log.filter_from_fatals():  # The library has left the rest of the page out.
        raise Refusal(_page_too_large())
    return page


class _AttributeLimit:
    """Refuses a tag with so many attributes that building its element would take minutes."""

    def start(self, _tag: str, attributes: dict[str, str]) -> None:
        if len(attributes) > MAX_ATTRIBUTES:
            raise Refusal(_page_too_large())

    def close(self) -> None:
        """The parser calls this at the end."""


def _page_too_large() -> Text:
    return text(
        "The web page is past the limit of %(size)s characters, %(tags)s tags, %(attributes)s "
        "attributes in a tag or %(levels)s levels. Open it in a spreadsheet and save it as xlsx.",
        size=MAX_PAGE_CHARACTERS,
        tags=MAX_TAGS,
        attributes=MAX_ATTRIBUTES,
        levels=MAX_NESTING,
    )


class _PageLayout:
    """Collects a page's rows, from the top down."""

    def __init__(self) -> None:
        self.rows: list[list[str]] = []
        self._line: list[str] = []
        self._cell_count = 0
        self._is_past_banner = False

    def add_element(self, element: etree._Element) -> None:
        if element.tag in _BLOCKS:
            self.end_line()
        if element.tag in _HEADINGS and not self._is_past_banner:
            self.rows.clear()  # What stands over the first heading is the site's banner and menu.
            self._is_past_banner = True
        if element.tag == "table" and not _is_frame(element):
            self._add_table(element)
            return
        self._line.append(element.text or "")
        for child in element:
            self.add_element(child)
            self._line.append(child.tail or "")
        if element.tag in _BLOCKS:
            self.end_line()

    def end_line(self) -> None:
        line = " ".join("".join(self._line).split())
        self._line.clear()
        if line:
            self._add_row([line])

    def _add_table(self, table: etree._Element) -> None:
        for caption in table.iterchildren("caption"):
            self.add_element(caption)
        merged: dict[int, _MergedCell] = {}  # By column.
        for index, row in enumerate(_own_rows(table)):
            merged = {column: cell for column, cell in merged.items() if cell.last_row >= index}
            cells = _lay_out_row(row, index, merged)
            self._add_row(cells)
            if index and any(cells):
                self._is_past_banner = True

    def _add_row(self, cells: list[str]) -> None:
        self._cell_count += len(cells)
        if len(self.rows) >= MAX_ROWS or self._cell_count > MAX_CELLS:
            raise Refusal(table_too_large())
        while cells and not cells[-1]:
            cells.pop()
        self.rows.append(cells)


def _own_rows(table: etree._Element) -> list[etree._Element]:
    return [row for row in table.iter("tr") if next(row.iterancestors("table")) is table]


def _own_cells(row: etree._Element) -> list[etree._Element]:
    return [cell for cell in row.iter("td", "th") if next(cell.iterancestors("tr")) is row]


def _is_frame(table: etree._Element) -> bool:
    """Returns whether a table only places the parts of the page, such as headings and tables."""
    if next(table.iter("h1", "h2", "h3"), None) is not None and len(_own_rows(table)) == 1:
        return True
    return any(len(inner.findall(".//tr")) > 1 for inner in table.iterdescendants("table"))


def _lay_out_row(row: etree._Element, index: int, merged: dict[int, _MergedCell]) -> list[str]:
    """Returns a row's cells, and adds those that reach further down to `merged`.

    As in a workbook, a merged value stands in its first column, in each row that it covers.
    """
    from_above = {column: cell.value for column, cell in merged.items()}
    own: dict[int, str] = {}
    column = 0
    for cell in _own_cells(row):
        while column in from_above:
            column += 1
        width = _span(cell, "colspan")
        if column + width > MAX_COLUMNS:
            raise Refusal(table_too_large())
        value = " ".join(_text_in(cell).split())
        last_row = index + _span(cell, "rowspan") - 1
        for part in [value] + [""] * (width - 1):
            own[column] = part
            merged[column] = _MergedCell(part, last_row)
            column += 1
    cells = from_above | own
    row_width = max(cells, default=-1) + 1
    if not any(own.values()):
        return [""] * row_width
    return [cells.get(column, "") for column in range(row_width)]


def _text_in(element: etree._Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        gap = " " if child.tag in _BLOCKS else ""
        pieces += [gap, _text_in(child), gap, child.tail or ""]
    return "".join(pieces)


def _span(cell: etree._Element, attribute: str) -> int:
    """Returns how many rows or columns a cell covers. A rowspan of 0 means all the rest."""
    digits = re.match(r"\s*([0-9]{1,6})", cell.get(attribute, ""))
    if not digits:
        return 1
    return int(digits[1]) or (MAX_ROWS if attribute == "rowspan" else 1)
