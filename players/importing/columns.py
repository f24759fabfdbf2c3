"""The columns of a table of players, and what each may be called."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from common.batches import Spool
from common.findings import Finding, Refusal, text
from common.spreadsheets.headers import Aliases, Table, find_table, header_key
from common.spreadsheets.reading import Sheet, cell_at, read_sheets

LABELS = {
    "id": _("Number"),
    "name": _("Name"),
    "sex": _("Sex"),
    "birth_date": _("Birth date or year"),
    "region": _("Region"),
    "title": _("Title"),
    "consent": _("Consent"),
    "fide_id": _("FIDE ID"),
    "fmjd_id": _("FMJD ID"),
    "fmjd_100": _("FMJD rating, 100 squares"),
    "fmjd_64": _("FMJD rating, 64 squares"),
    "national_rating": _("National rating"),
    "registered_from": _("Registered from"),
    "registered_until": _("Registered until"),
    "earlier_periods": _("Earlier registration periods"),
    "club": _("School or club"),
}
HEADERS = {
    "id": (
        "编号|棋手编号|注册号|注册编号|会员号|会员编号|选手编号|运动员编号|編號|棋手編號"
        "|number|player id|id no"
    ),
    "name": "姓名|棋手|棋手姓名|选手|选手姓名|名字|运动员|full name|player|player name",
    "sex": "性别|性別|gender",
    "birth_date": (
        "出生日期|出生年月|出生年月日|出生年份|出生年|出生|生日|birth|born|birthday"
        "|birth year|year of birth|date of birth|dob|b-day"
    ),
    "region": (
        "地区|地區|所属地区|所在地区|注册地|注册地区|省市|省份|主管单位|authority|home|province"
    ),
    "title": "称号|稱號|等级称号|棋士称号|棋士等级|技术等级|等级|tit",
    "consent": "同意|同意公开|是否同意|是否同意公开|同意公开姓名|公开同意|监护人同意|家长同意|授权",
    "fide_id": "FIDE|FIDE编号|FIDE号|国际棋联编号|国际棋联ID|fide no",
    "fmjd_id": "FMJD编号|FMJD号|世界跳棋联合会编号|fmjd no",
    "fmjd_100": (
        "FMJD百格|FMJD百格等级分|百格FMJD等级分|FMJD等级分100格|FMJD100格|百格国际等级分"
        "|100格国际等级分"
    ),
    "fmjd_64": "FMJD64格|FMJD64格等级分|64格FMJD等级分|FMJD等级分64格|64格国际等级分",
    "national_rating": "国家等级分|全国等级分|國家等級分",
    "registered_from": "注册起始|注册起始日期|注册开始|注册开始日期|注册日期|注册生效日期",
    "registered_until": (
        "注册截止|注册截止日期|注册结束|注册结束日期|注册到期|注册到期日|注册有效期至|有效期至"
    ),
    "earlier_periods": "以往注册期",
    "club": "学校|學校|单位|單位|俱乐部|俱樂部|就读学校|所在学校|所在单位|学校或俱乐部|school",
}

_LIKE_A_NUMBER = re.compile("号|號|码|id$|^id|no$|num|code")
_NOT_A_PLAYERS_NUMBER = re.compile("序号|身份证|证件|电话|手机|微信|邮|phone|card|passport")


class TableRow(NamedTuple):
    table: Table
    position: int  # Among the rows of the sheet.
    cells: dict[str, str]


class FoundTables(NamedTuple):
    """A file's tables, at most one for each sheet, and what was passed over in finding them."""

    tables: list[Table]
    findings: list[Finding]

    def records(self) -> Iterator[TableRow]:
        for table in self.tables:
            for position, cells in table.records():
                yield TableRow(table, position, cells)


class TableKind(NamedTuple):
    """One kind of table, such as a register or an opening list, and how to find it in a file."""

    labels: Mapping[str, object]
    headers: Mapping[str, str]  # Each column's other names, separated by `|`.
    required: Sequence[tuple[str, ...]]  # A header row must have all the columns of one of these.

    def aliases(self, chosen: Iterable[str] = ()) -> Aliases:
        """Returns the known headers, together with the user's own `HEADER=FIELD` pairs.

        An empty field passes over that column.
        """
        known = {field: names.split("|") for field, names in self.headers.items()}
        # A list may well have both 学校 and 俱乐部.
        aliases = Aliases(known, first_only=["club"])
        for pair in chosen:
            header, _equals, field = pair.rpartition("=")
            if not header or (field and field not in self.labels):
                fields = ", ".join(self.labels)
                raise Refusal(
                    text("Give a column as HEADER=FIELD, with one of: %(names)s.", names=fields)
                )
            aliases.fields[header_key(header)] = field
        return aliases

    def header_for(self, field: str) -> str:
        """Returns what to type over a column: its label in the user's language, if that is read."""
        label = str(self.labels[field])
        return label if self.aliases().field(label) == field else field

    def read(
        self, data: bytes, chosen: Iterable[str] = (), sheet: str = "", encoding: str | None = None
    ) -> FoundTables:
        """Finds the tables of this kind in a file."""
        return self.find(read_sheets(data, encoding, Spool), chosen, sheet)

    def find(
        self, sheets: Sequence[Sheet], chosen: Iterable[str] = (), only_sheet: str = ""
    ) -> FoundTables:
        """Finds the tables of this kind in sheets. Refuses if there is none, or none has rows."""
        aliases = self.aliases(chosen)
        if only_sheet:
            sheets = [sheet for sheet in sheets if sheet.name == only_sheet]
            if not sheets:
                raise Refusal(text("The file has no sheet called “%(name)s”.", name=only_sheet))
        found = FoundTables(tables=[], findings=[])
        for sheet in sheets:
            table = self._table_in(sheet, aliases)
            if table:
                found.tables.append(table)
                found.findings.extend(_check_unread_columns(table, aliases))
                found.findings.extend(_check_headless_columns(table))
            elif any(sheet.rows):
                message = text(
                    "The sheet “%(name)s” has no such table, and is not read.", name=sheet.name
                )
                found.findings.append(Finding("note", "unread-sheet", message))
        if not found.tables:
            names = ", ".join(self.header_for(field) for field in self.required[0])
            raise Refusal(
                text("No header row was found. It must name these columns: %(names)s.", names=names)
            )
        if not any(found.records()):
            raise Refusal(text("The table has a header but no rows."))
        return found

    def _table_in(self, sheet: Sheet, aliases: Aliases) -> Table | None:
        for columns in self.required:
            table = find_table(sheet, aliases, columns)
            if table:
                return _with_id_number(table, aliases)
        return None


PLAYERS = TableKind(
    labels=LABELS,
    headers=HEADERS,
    # A number and any one fact are enough to update a known player.
    required=[("name", "sex"), *(("id", column) for column in LABELS if column != "id")],
)


def _with_id_number(table: Table, aliases: Aliases) -> Table:
    """Reads the “ID Number” of a list in FIDE's layout as `id`.

    It is no alias, because beside an `id` column that header means an identity card.
    """
    for column, header in enumerate(table.sheet.rows[table.header]):
        if header_key(header) == "idnumber" and aliases.field(header) is None:
            table.columns.setdefault("id", column)
    return table


def looks_like_number_header(header: str) -> bool:
    """Says whether an unknown header, such as 会员证号, may be that of the players' numbers."""
    key = header_key(header)
    return bool(_LIKE_A_NUMBER.search(key)) and not _NOT_A_PLAYERS_NUMBER.search(key)


def _check_unread_columns(table: Table, aliases: Aliases) -> Iterator[Finding]:
    """Notes the columns that are not read.

    Passing over the players' numbers is an error, since everyone would be given a new one.
    """
    unknown = table.unknown_headers
    where = table.where(table.header)
    number_headers = [
        header
        for header in unknown
        if aliases.field(header) is None and looks_like_number_header(header)
    ]
    if number_headers and "id" not in table.columns:
        message = text(
            "If “%(header)s” holds the players' numbers, call it “id”. "
            "If not, add an empty “id” column.",
            header=number_headers[0][:40],
        )
        yield Finding("error", "no-id-column", message, where)
    elif unknown:
        headers = ", ".join(header[:40] for header in unknown)
        message = text("These columns are not read: %(headers)s.", headers=headers)
        yield Finding("note", "unread-columns", message, where)


def _check_headless_columns(table: Table) -> Iterator[Finding]:
    """Notes each column that holds something, but has no header."""
    headers = table.sheet.rows[table.header]
    headless = [column for column, header in enumerate(headers) if not header]
    if not headless:
        return
    filled: set[int] = set()
    for _index, row in table.rows_under_header():
        filled.update(column for column in headless if cell_at(row, column))
    for column in sorted(filled):
        message = text("This column has no header, and is not read.")
        yield Finding("note", "unread-columns", message, table.sheet.where(table.header, column))
