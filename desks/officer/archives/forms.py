"""The forms that upload an archive, revise its files and load it."""

from typing import Any, NamedTuple

from django import forms
from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.actors import Actor
from common.spreadsheets.encodings import encoding_field
from common.spreadsheets.reading import MAX_FILE_BYTES
from desks.arbiter.upload.forms import MultipleFileInput
from desks.forms import clean_own_authority, date_field
from ratings.archives.files import is_litter
from ratings.archives.staged.reading import FileSummary
from ratings.archives.staged.surveys import survey_of
from ratings.models import StagedArchive
from tournaments.display.facts import FACT_LABELS, FORMATS, LEVELS
from tournaments.submissions.sources import OriginalFile

UPLOADS = ("chosen", "folder")
FACTS = ("level", "authority", "format", "minutes", "increment", "encoding")
DATES = ("start", "end")


class ArchiveUploadForm(forms.Form):
    chosen = forms.Field(label=_("Files or a zip"), widget=MultipleFileInput, required=False)
    folder = forms.Field(
        label=_("Or a folder"), widget=MultipleFileInput({"webkitdirectory": True}), required=False
    )
    level = forms.ChoiceField(
        label=FACT_LABELS["level"], choices={"": "", **LEVELS}, required=False
    )
    authority = forms.CharField(
        label=FACT_LABELS["authority"],
        help_text=_("As 广东/深圳. If it is blank, your own."),
        max_length=200,
        required=False,
    )
    format = forms.ChoiceField(
        label=FACT_LABELS["format"], choices={"": "", **FORMATS}, required=False
    )
    minutes = forms.IntegerField(
        label=FACT_LABELS["minutes"], min_value=1, max_value=999, required=False
    )
    increment = forms.IntegerField(
        label=FACT_LABELS["increment"], min_value=0, max_value=999, required=False
    )
    encoding = encoding_field()

    def __init__(self, actor: Actor, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.label_suffix = ""
        self.actor = actor
        most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        advice = gettext("For more than %(count)s files, make a zip.") % {"count": most}
        self.fields["folder"].help_text = advice
        for name in UPLOADS:
            self.fields[name].widget.attrs |= {"data-most-files": most, "data-too-many": advice}

    def clean_authority(self) -> str:
        typed = self.cleaned_data["authority"]
        return typed and clean_own_authority(self.actor, typed).path

    def upload_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in UPLOADS]

    def fact_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in FACTS]

    def uploads(self) -> list[OriginalFile]:
        """Returns the files, cut off just past the size that a reader would refuse."""
        files = [file for name in UPLOADS for file in self.cleaned_data[name] or []]
        return [
            OriginalFile(file.name, file.read(MAX_FILE_BYTES + 1))
            for file in sorted(files, key=lambda file: file.name)
            if not is_litter(file.name)
        ]

    def facts(self) -> dict[str, str]:
        given = {name: self.cleaned_data[name] for name in FACTS}
        return {name: str(value) for name, value in given.items() if value not in (None, "")}


class FileRow(NamedTuple):
    file: FileSummary
    is_ticked: bool
    dates: list[forms.BoundField]


class ArchiveFilesForm(ArchiveUploadForm):
    """Also sets files aside, and dates those that have no dates."""

    set_aside = forms.Field(widget=forms.MultipleHiddenInput, required=False)

    def __init__(self, actor: Actor, archive: StagedArchive, *args: Any) -> None:
        super().__init__(actor, *args, initial=archive.facts | {"set_aside": archive.set_aside})
        self.archive = archive
        self.summaries = survey_of(archive).files
        self.undated = [file.name for file in self.summaries if file.lacks_dates]
        for name in self.undated:
            for fact in DATES:
                typed = archive.dates.get(name, {}).get(fact)
                field = date_field(FACT_LABELS[fact], required=False, initial=typed)
                self.fields[f"{fact}-{name}"] = field

    def rows(self) -> list[FileRow]:
        """Returns a row for each file, with those that need attention first."""
        ticked = self["set_aside"].value() or []
        rows = []
        for file in sorted(self.summaries, key=lambda file: (file.is_ready, file.is_left_out)):
            dates = [self[f"{fact}-{file.name}"] for fact in DATES if file.lacks_dates]
            rows.append(FileRow(file, file.name in ticked, dates))
        return rows

    def dates(self) -> dict[str, dict[str, str]]:
        dates = {}
        for name in self.undated:
            days = {fact: self.cleaned_data[f"{fact}-{name}"] for fact in DATES}
            dates[name] = {fact: str(day) for fact, day in days.items() if day}
        return dates

    def is_saved(self) -> bool:
        """Says whether a valid form shows the archive as the office has it."""
        listed = {file.name for file in self.summaries}
        return (
            not any(self.cleaned_data[name] for name in UPLOADS)
            and self.facts() == self.archive.facts
            and self.dates() == {name: self.archive.dates.get(name, {}) for name in self.undated}
            and set(self.cleaned_data["set_aside"] or []) == listed & set(self.archive.set_aside)
        )


class ArchiveReasonForm(forms.Form):
    use_required_attribute = False  # It shares its page's form with the files.

    reason = forms.CharField(
        label=_("Reason"),
        label_suffix="",
        help_text=_("It waives every breach in the archive, such as lateness and unpaid fees."),
        max_length=2000,
    )
