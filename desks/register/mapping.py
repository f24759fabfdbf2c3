"""The forms of an import: the file, and then what each of its columns means."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from common.spreadsheets.headers import MAX_TITLE_ROWS, Aliases, header_key
from common.spreadsheets.reading import MAX_FILE_BYTES, Sheet, read_sheets
from desks.forms import date_field, refusal_as_invalid
from players.importing.columns import FoundTables, TableKind, may_head_numbers
from players.importing.register_files import ImportOptions
from players.importing.staging import IN_PLACE_OF_A_CARD

EXAMPLES = 3
_A_VALUE = re.compile(r"\d+|[男女MF]")


class TableField(forms.FileField):
    """Its value is the file's sheets."""

    def clean(self, data: Any, initial: Any = None) -> list[Sheet]:
        upload: UploadedFile | None = super().clean(data, initial)
        with refusal_as_invalid():
            return read_sheets(upload.read(MAX_FILE_BYTES + 1)) if upload else []


class Column(NamedTuple):
    header: str
    examples: list[str]


def _header_row(sheet: Sheet, aliases: Aliases) -> int | None:
    """The row that names the most known columns, or failing two of them, the first of the widest rows."""

    def likeness(index: int) -> tuple[int, int]:
        row = sheet.rows[index]
        known = len({aliases.field(cell) for cell in row} - {None})
        return known if known > 1 else 0, sum(map(bool, row))

    index = max(range(min(len(sheet.rows), MAX_TITLE_ROWS)), key=likeness, default=None)
    if index is None or likeness(index)[1] < 2:
        return None
    is_data = not likeness(index)[0] and any(_A_VALUE.fullmatch(cell) for cell in sheet.rows[index])
    return None if is_data else index


def find_columns(sheets: Sequence[Sheet], aliases: Aliases) -> list[Column]:
    columns: dict[str, Column] = {}
    for sheet in sheets:
        if (index := _header_row(sheet, aliases)) is None:
            continue
        for place, header in enumerate(sheet.rows[index]):
            below = [
                row[place]
                for row in sheet.rows[index + 1 : index + 50]
                if len(row) > place and row[place]
            ]
            examples = [
                "••••" if cell == IN_PLACE_OF_A_CARD else cell[:30] for cell in below[:EXAMPLES]
            ]
            if header:
                columns.setdefault(header_key(header), Column(header, examples))
    return list(columns.values())


def _guesses(columns: Sequence[Column], aliases: Aliases) -> list[str | None]:
    """Left unread, a column such as 会员证号 would have everyone renumbered, so it is offered as the numbers."""
    guesses = [aliases.field(column.header) for column in columns]
    for place, column in enumerate(columns):
        if "id" not in guesses and not guesses[place] and may_head_numbers(column.header):
            guesses[place] = "id"
    return guesses


class UploadForm(forms.Form):
    file = TableField(
        label=_("File"),
        help_text=_("Excel (xlsx, xls) or CSV, with a header row in Chinese or English."),
    )
    results = TableField(
        label=_("Unfinished first-rating results (optional)"),
        required=False,
        help_text=_(
            "One row for each player and event, with the columns id, end, games, score and average."
        ),
    )

    def __init__(self, layout: TableKind, with_results: bool, *args: Any) -> None:
        super().__init__(*args)
        self.layout = layout
        if not with_results:
            del self.fields["results"]

    def clean_file(self) -> list[Sheet]:
        if not find_columns(self.cleaned_data["file"], self.layout.aliases()):
            raise forms.ValidationError(_("The table needs a header row that names its columns."))
        return self.cleaned_data["file"]


class MappingForm(forms.Form):
    sheet = forms.ChoiceField(label=_("Sheet"), required=False)
    id_prefix = forms.CharField(
        label=_("Prefix for the numbers"),
        required=False,
        max_length=20,
        help_text=_("Such as GD-, to keep this file's numbers apart from another association's."),
    )
    rename = forms.BooleanField(
        label=_("Allow renaming: a known number may take another name or sex"), required=False
    )

    def __init__(self, layout: TableKind, sheets: list[Sheet], data: Any) -> None:
        super().__init__(data)
        aliases = layout.aliases()
        self.layout, self.sheets, self.columns = layout, sheets, find_columns(sheets, aliases)
        names = [(sheet.name, sheet.name) for sheet in sheets if any(sheet.rows)]
        self.fields["sheet"].choices = [("", _("All sheets")), *names]  # type: ignore[attr-defined]
        if len(names) < 2:
            del self.fields["sheet"]
        choices: list[Any] = [("", _("Not read")), *layout.labels.items()]
        for place, guess in enumerate(_guesses(self.columns, aliases)):
            self.fields[f"column_{place}"] = forms.ChoiceField(
                choices=choices, required=False, initial=guess
            )

    def column_fields(self) -> Iterator[tuple[Column, forms.BoundField]]:
        return ((column, self[f"column_{place}"]) for place, column in enumerate(self.columns))

    def option_fields(self) -> list[forms.BoundField]:
        return [field for field in self if not field.name.startswith("column_")]

    def source(self) -> FoundTables:
        chosen = [
            f"{column.header}={self.cleaned_data[field.name]}"
            for column, field in self.column_fields()
        ]
        return self.layout.find(self.sheets, chosen, self.cleaned_data.get("sheet", ""))

    def options(self) -> ImportOptions:
        return ImportOptions(self.cleaned_data["rename"], self.cleaned_data["id_prefix"])


class OpeningForm(MappingForm):
    field_order = ["date"]
    date = date_field(
        _("The list's date"), help_text=_("The day on which these ratings were in force.")
    )
    replace = forms.BooleanField(
        label=_("Replace the opening list that was loaded before"), required=False
    )
