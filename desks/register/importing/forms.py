"""The forms of an import: the file, and then what each of its columns means."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.jobs.sealing import seal
from common.spreadsheets.encodings import encoding_field
from common.spreadsheets.reading import MAX_FILE_BYTES, Sheet
from desks.forms import date_field
from desks.register.importing.columns import UploadedColumn, find_columns, guess_fields
from desks.register.importing.reading import ImportUpload
from players.importing.columns import FoundTables, TableKind
from players.importing.register_files import ImportOptions


class ImportFileForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        help_text=_("Excel (xlsx, xls) or CSV, with a header row in Chinese or English."),
    )
    results = forms.FileField(
        label=_("Unfinished first-rating results (optional)"),
        required=False,
        help_text=_(
            "One row for each player and event, with the columns id, end, games, score and average."
        ),
    )
    encoding = encoding_field()

    def __init__(self, data: Any, files: Any, *, with_results: bool) -> None:
        super().__init__(data, files)
        if not with_results:
            del self.fields["results"]

    def upload(self) -> ImportUpload:
        file = self.cleaned_data["file"]
        results = self.cleaned_data.get("results")
        return ImportUpload(
            name=file.name,
            file=seal(file.read(MAX_FILE_BYTES + 1)),
            results=seal(results.read(MAX_FILE_BYTES + 1)) if results else None,
            encoding=self.cleaned_data["encoding"] or None,
        )


class ColumnMappingForm(forms.Form):
    """The import's options, and a choice of field for each of the file's columns."""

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

    def __init__(self, data: Any, *, kind: TableKind, sheets: list[Sheet]) -> None:
        super().__init__(data)
        aliases = kind.aliases()
        self.kind = kind
        self.sheets = sheets
        self.columns = find_columns(sheets, aliases)

        sheet_choices = [(sheet.name, sheet.name) for sheet in sheets if any(sheet.rows)]
        if len(sheet_choices) > 1:
            sheet_field: Any = self.fields["sheet"]
            sheet_field.choices = [("", _("All sheets")), *sheet_choices]
        else:
            del self.fields["sheet"]

        field_choices: list[Any] = [("", _("Not read")), *kind.labels.items()]
        for position, guess in enumerate(guess_fields(self.columns, aliases)):
            self.fields[f"column_{position}"] = forms.ChoiceField(
                choices=field_choices, required=False, initial=guess
            )

    def column_fields(self) -> Iterator[tuple[UploadedColumn, forms.BoundField]]:
        for position, column in enumerate(self.columns):
            yield column, self[f"column_{position}"]

    def option_fields(self) -> list[forms.BoundField]:
        return [field for field in self if not field.name.startswith("column_")]

    def find_tables(self) -> FoundTables:
        """Returns the file's tables, with the columns read as the user chose."""
        chosen = [
            f"{column.header}={self.cleaned_data[field.name]}"
            for column, field in self.column_fields()
        ]
        return self.kind.find(self.sheets, chosen, only_sheet=self.cleaned_data.get("sheet", ""))

    def import_options(self) -> ImportOptions:
        return ImportOptions(
            rename=self.cleaned_data["rename"], id_prefix=self.cleaned_data["id_prefix"]
        )


class OpeningMappingForm(ColumnMappingForm):
    field_order = ["date"]
    date = date_field(
        _("The list's date"), help_text=_("The day on which these ratings were in force.")
    )
    replace = forms.BooleanField(
        label=_("Replace the opening list that was loaded before"), required=False
    )
