"""What differs between importing players and importing a system's opening list."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import QueryDict
from django.urls import reverse

from accounts.actors import Actor
from common.findings import refusals_about, text
from common.tasks.progress import report_progress
from desks.register.importing.answers import answer_fields, read_answers
from desks.register.importing.forms import ColumnMappingForm, OpeningMappingForm
from players.importing.columns import PLAYERS
from players.importing.parsed_files import parse_file
from players.importing.register_files import ImportResult, import_parsed
from players.importing.staging import StagedUpload
from ratings.opening.columns import OPENING, UNFINISHED
from ratings.opening.files import OpeningImport, import_list, parse_opening
from ratings.systems import Calendar


class GuidedImportResult(NamedTuple):
    register: ImportResult
    opening: OpeningImport | None = None

    @property
    def summary(self) -> str:
        parts = [self.opening, self.register]
        return "\n".join(str(part.summary) for part in parts if part)


ImportRun = Callable[[], GuidedImportResult]


class GuidedImport:
    """An import of players, with what its officer has `posted` so far."""

    kind = PLAYERS
    takes_unfinished_results = False

    def __init__(self, actor: Actor, posted: QueryDict) -> None:
        self.actor = actor
        self.posted = posted
        self.context: dict[str, Any] = {}

    def mapping_form(self, upload: StagedUpload) -> ColumnMappingForm:
        return ColumnMappingForm(self.posted or None, kind=self.kind, sheets=upload.sheets)

    def prepare(self, form: ColumnMappingForm, upload: StagedUpload) -> ImportRun:
        """Does the work that needs no lock. Returns the rest, to be called in a transaction."""
        options = form.import_options()._replace(progress=report_progress)
        parsed = parse_file(form.find_tables(), options.id_prefix)
        return lambda: GuidedImportResult(register=import_parsed(self.actor, parsed, options))

    def success_url(self) -> str:
        return reverse("register:search")


class GuidedOpeningImport(GuidedImport):
    """The import of a system's opening list, with its players."""

    kind = OPENING

    def __init__(self, actor: Actor, system: str, posted: QueryDict) -> None:
        super().__init__(actor, posted)
        self.system = system
        self.calendar = Calendar(system)
        self.takes_unfinished_results = self.calendar.traits.pools_first_ratings
        self.answers = read_answers(posted)
        self.context = {
            "system": system,
            "calendar": self.calendar,
            "answer_fields": answer_fields(self.answers),
        }

    def mapping_form(self, upload: StagedUpload) -> ColumnMappingForm:
        form = OpeningMappingForm(self.posted or None, kind=self.kind, sheets=upload.sheets)
        if self.calendar.opening:
            form.fields["date"].initial = self.calendar.opening.date
        else:
            del form.fields["replace"]
        return form

    def prepare(self, form: ColumnMappingForm, upload: StagedUpload) -> ImportRun:
        with refusals_about(text("Unfinished first-rating results")):
            results = UNFINISHED.find(upload.results) if upload.results else None
        options = form.import_options()._replace(progress=report_progress)
        file = parse_opening(form.find_tables(), options.id_prefix)

        def run() -> GuidedImportResult:
            opening = import_list(
                self.actor,
                self.system,
                day=form.cleaned_data["date"],
                file=file,
                options=options,
                results=results,
                replace=form.cleaned_data.get("replace", False),
                answers=self.answers,
            )
            return GuidedImportResult(register=opening.imported, opening=opening)

        return run

    def success_url(self) -> str:
        return reverse("officer:system", args=[self.system])


def guided_import(actor: Actor, system: str, posted: QueryDict) -> GuidedImport:
    """Returns the import of that system's opening list, or with no system, of players."""
    return GuidedOpeningImport(actor, system, posted) if system else GuidedImport(actor, posted)
