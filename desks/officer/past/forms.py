"""The forms that upload an older list or older events' result files, and remove a record."""

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.jobs.sealing import seal
from common.findings import Refusal
from common.spreadsheets.encodings import encoding_field
from common.spreadsheets.reading import MAX_FILE_BYTES
from desks.arbiter.upload.forms import MAX_FILES, TOO_LARGE, MultipleFileInput
from desks.forms import date_field
from desks.officer.past.work import PastUpload
from tournaments.display.facts import LEVELS
from tournaments.formats import MAX_REPORT_BYTES
from tournaments.submissions.sources import OriginalFile


class PastListForm(forms.Form):
    file = forms.FileField(
        label=_("File"), help_text=_("A table like the opening list, in Excel or CSV.")
    )
    date = date_field(_("The list's date"))
    encoding = encoding_field()

    def upload(self) -> PastUpload:
        file = self.cleaned_data["file"]
        return PastUpload(
            [OriginalFile(file.name, seal(file.read(MAX_FILE_BYTES + 1)))],
            options={"encoding": self.cleaned_data["encoding"] or None},
            list_date=self.cleaned_data["date"],
        )


class PastEventsForm(forms.Form):
    results = forms.Field(
        label=_("Result file"),
        widget=MultipleFileInput,
        help_text=_("Fill in the rest only if the files lack it. It applies to all of them."),
    )
    name = forms.CharField(label=_("Event"), max_length=200, required=False)
    start = date_field(_("First day"), required=False)
    end = date_field(_("Last day"), required=False)
    level = forms.ChoiceField(label=_("Level"), choices={"": "", **LEVELS}, required=False)
    encoding = encoding_field()

    def upload(self) -> PastUpload:
        uploaded = self.cleaned_data["results"]
        if len(uploaded) > MAX_FILES or sum(file.size for file in uploaded) > MAX_REPORT_BYTES:
            raise Refusal(TOO_LARGE)
        files = [OriginalFile(file.name, seal(file.read())) for file in uploaded]
        given = {name: value for name, value in self.cleaned_data.items() if value}
        del given["results"]
        return PastUpload(files, given)


class PastRemovalForm(forms.Form):
    remove = forms.IntegerField()  # The record's id.
    reason = forms.CharField(max_length=2000, required=False)  # The action asks for it.
