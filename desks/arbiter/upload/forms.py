"""The upload form.

Between steps the files travel in it, so that an upload that is given up leaves nothing behind.
"""

import msgspec
from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.actors import Actor
from common.findings import Refusal, text
from common.spreadsheets.encodings import encoding_field
from common.spreadsheets.reading import MEGABYTE
from desks.arbiter.forms import system_field
from tournaments.access import sections_for, systems_of
from tournaments.formats import MAX_REPORT_BYTES
from tournaments.models import Section
from tournaments.submissions.sources import OriginalFile
from tournaments.submissions.whole import BOTH_CHESS_SYSTEMS

State = Section.State
MAX_FILES = 20
PASTED_FILE = "pasted.txt"
TOO_LARGE = text(
    "Send at most %(files)s files, of %(size)s MB in all.",
    files=MAX_FILES,
    size=MAX_REPORT_BYTES // MEGABYTE,
)


class MultipleFileInput(forms.FileInput):
    allow_multiple_selected = True


class ResultUploadForm(forms.Form):
    file = forms.Field(
        label=_("Result file"),
        required=False,
        widget=MultipleFileInput,
        help_text=_("TRF, Excel, CSV or JSON. Choose several files to join rounds or stages."),
    )
    pasted = forms.CharField(
        label=_("Or paste the table, with its header row"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "wrap": "off"}),
    )
    both_systems = forms.BooleanField(
        label=_("Count it for both amateur and local chess"), required=False
    )
    encoding = encoding_field()
    map_columns = forms.BooleanField(label=_("Let me say what is in each column"), required=False)

    def __init__(self, request: HttpRequest, actor: Actor, event: Section | None) -> None:
        data = request.POST if request.method == "POST" else None
        super().__init__(data, request.FILES or None, label_suffix="")
        self.event = event
        works_in_both = all(actor.works_in(system) for system in BOTH_CHESS_SYSTEMS)
        if not works_in_both or not takes_groups(event):
            del self.fields["both_systems"]
        if event is None:
            self._add_event_and_system_fields(actor)

    def _add_event_and_system_fields(self, actor: Actor) -> None:
        own_events = sections_for(actor).filter(arbiter=actor.user)
        systems = systems_of(actor)
        last_used = own_events.order_by("-pk").values_list("system", flat=True)
        initial_system = systems[0] if len(systems) == 1 else last_used.first()
        self.fields["system"] = system_field(actor, initial=initial_system)
        announced = own_events.filter(state=State.ANNOUNCED).order_by("end")
        if announced.exists():
            self.fields["event"] = forms.ModelChoiceField(
                announced,
                label=_("Which event is it?"),
                empty_label=_("One that was not announced"),
                required=False,
            )
        self.order_fields(["event", "system", "both_systems"])

    def original_files(self) -> list[OriginalFile]:
        """Returns the files uploaded, those carried from the last step, and any pasted table."""
        uploaded = self.cleaned_data["file"] or []
        pasted = self.cleaned_data["pasted"].encode()
        total_size = sum(file.size for file in uploaded) + len(pasted)
        if len(uploaded) > MAX_FILES or total_size > MAX_REPORT_BYTES:
            raise Refusal(TOO_LARGE)
        files = [OriginalFile(file.name, file.read()) for file in uploaded]
        files += _decode_files(self.data.get("carried", "[]"))
        if self.event and "read_again" in self.data:
            files += _kept_files(self.event)
        if pasted.strip():
            files.append(OriginalFile(PASTED_FILE, pasted))
        if not files:
            raise Refusal(text("Choose a file, or paste a table."))
        return files

    def encoding_of(self, file: OriginalFile) -> str | None:
        """Returns the chosen encoding. What was pasted is UTF-8, whatever was chosen."""
        if file.name == PASTED_FILE:
            return None
        return self.cleaned_data["encoding"] or None


def takes_groups(event: Section | None) -> bool:
    """Says whether an upload for the event may make several sections of it."""
    if event is None:
        return True
    return event.state == State.ANNOUNCED and event.tournament.sections.count() == 1


def _kept_files(event: Section) -> list[OriginalFile]:
    """Returns the files that the event's draft was read from."""
    draft = event.draft()
    uploads = [upload for upload in draft.originals if upload.path.exists()] if draft else []
    return [OriginalFile(upload.name, upload.path.read_bytes()) for upload in uploads]


def encode_files(files: list[OriginalFile]) -> str:
    """Returns the files as text for the hidden field that carries them to the next step."""
    return msgspec.json.encode(files).decode()


def _decode_files(carried: str) -> list[OriginalFile]:
    try:
        return msgspec.json.decode(carried, type=list[OriginalFile])[:MAX_FILES]
    except msgspec.DecodeError as cause:
        raise BadRequest from cause
