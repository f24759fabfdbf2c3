"""From a file or a pasted table to drafts. The page asks a second question only where it has to."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import desk_page
from accounts.actors import Actor
from common.db.bulk import collector_paused
from common.db.transactions import atomic_with_last_steps
from common.findings import Finding, Refusal, errors_in, text
from desks.arbiter.pages import open_event
from desks.arbiter.upload.forms import UploadForm, files_in, for_carrying
from tournaments.access import tournaments_for
from tournaments.formats import read_file
from tournaments.formats.crosstable.mapping import ROLES, UNKNOWN_HEADERS, Preview, preview_columns
from tournaments.formats.stages import join_stages
from tournaments.models import Tournament
from tournaments.report import Reading, Report
from tournaments.submissions.drafts import OriginalFile, source_digest, start_draft, start_version

State = Tournament.State
LATER_STAGES = {
    "加赛": 3,
    "play-off": 3,
    "playoff": 3,
    "半决赛": 1,
    "semi": 1,
    "决赛": 2,
    "final": 2,
}


class Part(NamedTuple):
    """One event or stage, and the file that held it."""

    file: OriginalFile
    reading: Reading

    @property
    def title(self) -> str:
        return self.reading.section or self.file.name

    @property
    def lateness(self) -> int:
        """By its title: files come in the order of their names, which puts 决赛 before 预赛."""
        title = self.title.casefold()
        return next((lateness for word, lateness in LATER_STAGES.items() if word in title), 0)

    @property
    def errors(self) -> list[Finding]:
        return errors_in(self.reading.findings)


@desk_page
@collector_paused()
def upload(request: HttpRequest, actor: Actor, pk: int | None = None) -> HttpResponse:
    event = open_event(actor, pk).event if pk else None
    form = UploadForm(request, actor, event)
    context: dict[str, Any] = {"form": form, "event": event}
    if form.is_valid():
        event = event or form.cleaned_data.get("event")
        try:
            return _Upload(request, actor, form, event).take()
        except Refusal as refusal:
            context["refusal"] = refusal
    return render(request, "arbiter/upload.html", context)


class _Upload:
    def __init__(
        self, request: HttpRequest, actor: Actor, form: UploadForm, event: Tournament | None
    ) -> None:
        self.request, self.actor, self.form, self.event = request, actor, form, event
        self.system = event.system if event else form.cleaned_data["system"]
        self.columns = {
            index: role
            for index, role in enumerate(request.POST.getlist("role"))
            if role and role in ROLES
        }

    def take(self) -> HttpResponse:
        if "by_hand" in self.request.POST:
            self.require_system([])
            return redirect(
                "arbiter:players", self.store(Reading(Report(system=self.system)), []).pk
            )
        files = files_in(self.form)
        parts = [
            Part(file, each)
            for file in files
            for each in read_file(file.data, self.system, self.columns or None)
        ]
        parts.sort(key=lambda part: part.lateness)
        self.require_system(parts)
        if (
            len(files) == 1
            and self.needs_mapping(parts)
            and (table := preview_columns(files[0].data))
        ):
            return self.ask_for_columns(files, table, parts)
        if len(parts) == 1:
            return self.open_one(parts[0].reading, files)
        chosen = self.chosen_parts(parts)
        if len(chosen) == 1:
            return self.open_one(chosen[0].reading, [chosen[0].file])
        if chosen and (self.event or "join" in self.request.POST):
            return self.open_joined(chosen)
        if chosen:
            return self.open_each(chosen)
        return self.ask("sections", files, parts=parts, roles=self.request.POST.getlist("role"))

    def chosen_parts(self, parts: Sequence[Part]) -> list[Part]:
        """In the order in which the arbiter says that they were played."""
        form = self.request.POST
        ticked = [index for index in range(len(parts)) if str(index) in form.getlist("part")]
        return [
            parts[index]
            for index in sorted(ticked, key=lambda index: form.get(f"order-{index}", "").zfill(3))
        ]

    def require_system(self, parts: Sequence[Part]) -> None:
        if not self.system and not (parts and all(part.reading.report.system for part in parts)):
            raise Refusal(text("Choose the rating system."))

    def needs_mapping(self, parts: Sequence[Part]) -> bool:
        errors = [error.code for part in parts for error in part.errors]
        return bool(errors) and (bool(self.columns) or UNKNOWN_HEADERS in errors)

    def ask_for_columns(
        self, files: list[OriginalFile], table: Preview, parts: Sequence[Part]
    ) -> HttpResponse:
        roles = self.columns or dict(enumerate(table.roles))
        columns = [
            (title, [row[index] for row in table.rows if row[index]], roles.get(index, ""))
            for index, title in enumerate(table.header)
        ]
        errors = [error for part in parts for error in part.errors if self.columns]
        return self.ask("mapping", files, columns=columns, roles=ROLES, errors=errors)

    def ask(self, page: str, files: list[OriginalFile], **context: Any) -> HttpResponse:
        carried = {"carried": for_carrying(files), "system": self.system, "event": self.event}
        return render(self.request, f"arbiter/{page}.html", carried | context)

    def open_one(self, reading: Reading, files: list[OriginalFile]) -> HttpResponse:
        same_file = tournaments_for(self.actor).filter(
            system=reading.report.system,
            submissions__source_digest=source_digest(files, reading.section),
        )
        if not self.event and (
            known := same_file.filter(state=State.DRAFT, arbiter=self.actor.user).first()
        ):
            messages.info(self.request, _("You have uploaded this file before. This is its draft."))
            return redirect("arbiter:event", known.pk)
        return redirect("arbiter:event", self.store(reading, files).pk)

    def open_joined(self, stages: Sequence[Part]) -> HttpResponse:
        if errors := [error for stage in stages for error in stage.errors]:
            raise Refusal(text("The file has errors, so no event was stored."), errors)
        joined = join_stages([stage.reading.report for stage in stages])
        notes = [note for stage in stages for note in stage.reading.findings]
        reading = Reading(
            joined.report,
            joined.findings + notes,
            "+".join(stage.reading.section for stage in stages),
        )
        return self.open_one(reading, list(dict.fromkeys(stage.file for stage in stages)))

    @atomic_with_last_steps()
    def open_each(self, chosen: Sequence[Part]) -> HttpResponse:
        for part in chosen:
            self.store(part.reading, [part.file])
        messages.success(
            self.request,
            _("%(count)s drafts are ready, one for each event.") % {"count": len(chosen)},
        )
        return redirect("arbiter:home")

    def store(self, reading: Reading, files: list[OriginalFile]) -> Tournament:
        if self.event:
            return start_version(self.actor, self.event, reading, files).tournament
        return start_draft(self.actor, reading, files).tournament
