"""The upload form. Between steps the files travel in it, so that an upload that is given up leaves nothing behind."""

import msgspec
from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.actors import Actor
from common.findings import Refusal, text
from common.spreadsheets.reading import MEGABYTE
from desks.arbiter.forms import system_choice
from tournaments.access import systems_of, tournaments_for
from tournaments.formats import MAX_REPORT_BYTES
from tournaments.models import Tournament
from tournaments.submissions.drafts import OriginalFile

State = Tournament.State
MOST_FILES = 20
TOO_MUCH = text(
    "Send at most %(files)s files, of %(size)s MB in all.",
    files=MOST_FILES,
    size=MAX_REPORT_BYTES // MEGABYTE,
)


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class UploadForm(forms.Form):
    file = forms.Field(
        label=gettext_lazy("Result file"),
        required=False,
        widget=FilesInput,
        help_text=gettext_lazy(
            "TRF, Excel, CSV or JSON. Choose several files to join stages into one event."
        ),
    )
    pasted = forms.CharField(
        label=gettext_lazy("Or paste the table, with its header row"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "wrap": "off"}),
    )

    def __init__(self, request: HttpRequest, actor: Actor, event: Tournament | None) -> None:
        super().__init__(
            request.POST if request.method == "POST" else None,
            request.FILES or None,
            label_suffix="",
        )
        if event is None:
            own = tournaments_for(actor).filter(arbiter=actor.user)
            systems = systems_of(actor)
            usual = (
                systems[0]
                if len(systems) == 1
                else own.order_by("-pk").values_list("system", flat=True).first()
            )
            self.fields["system"] = system_choice(actor, initial=usual)
            if (announced := own.filter(state=State.ANNOUNCED).order_by("end")).exists():
                label, other = _("Which event is it?"), _("One that was not announced")
                self.fields["event"] = forms.ModelChoiceField(
                    announced, label=label, empty_label=other, required=False
                )
            self.order_fields(["event", "system"])


def files_in(form: UploadForm) -> list[OriginalFile]:
    uploaded = form.cleaned_data["file"] or []
    table = form.cleaned_data["pasted"].encode()
    if (
        len(uploaded) > MOST_FILES
        or sum(each.size for each in uploaded) + len(table) > MAX_REPORT_BYTES
    ):
        raise Refusal(TOO_MUCH)
    files = [OriginalFile(each.name, each.read()) for each in uploaded] + _carried_files(
        form.data.get("carried", "[]")
    )
    if table.strip():
        files.append(OriginalFile("pasted.txt", table))
    if not files:
        raise Refusal(text("Choose a file, or paste a table."))
    return files


def for_carrying(files: list[OriginalFile]) -> str:
    return msgspec.json.encode(files).decode()


def _carried_files(carried: str) -> list[OriginalFile]:
    try:
        return msgspec.json.decode(carried, type=list[OriginalFile])[:MOST_FILES]
    except msgspec.DecodeError as cause:
        raise BadRequest from cause
