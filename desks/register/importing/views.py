"""The steps of a guided import: upload, map the columns, check by a dry run, import."""

from typing import Any, NamedTuple

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.models import Authority
from common.findings import Refusal, refusals_about, text
from desks.register.history import describe_edits
from desks.register.importing.answers import answer_fields, questions_context, read_answers
from desks.register.importing.forms import ColumnMappingForm, ImportFileForm, OpeningMappingForm
from players.importing import staging
from players.importing.columns import PLAYERS
from players.importing.register_files import ImportResult, import_players
from players.importing.staging import StagedUpload
from players.models import Player
from players.privacy.allowance import log_disclosures
from players.privacy.public import AgeCutoff, mask
from rating_engine import RULEBOOKS
from ratings.opening.columns import OPENING, UNFINISHED
from ratings.opening.files import OpeningImport, import_list
from ratings.opening.identifying import UnidentifiedRows
from ratings.systems import Calendar

MOST_SHOWN = 200
MOST_ERRORS_SHOWN = 1000


@officer_page
def import_register(request: HttpRequest, actor: Actor) -> HttpResponse:
    return GuidedImport(request, actor).respond()


@officer_page
def import_opening_list(request: HttpRequest, actor: Actor, system: str) -> HttpResponse:
    if system not in RULEBOOKS:
        raise Http404
    actor.require_officer(system)
    return GuidedOpeningImport(request, actor, system).respond()


class GuidedImportResult(NamedTuple):
    register: ImportResult
    opening: OpeningImport | None = None

    @property
    def summary(self) -> str:
        parts = [self.opening, self.register]
        return "\n".join(str(part.summary) for part in parts if part)


class GuidedImport:
    """Answers one request in an import of players."""

    kind = PLAYERS
    takes_unfinished_results = False

    def __init__(self, request: HttpRequest, actor: Actor) -> None:
        self.request = request
        self.actor = actor
        self.context: dict[str, Any] = {}

    def mapping_form(self, upload: StagedUpload) -> ColumnMappingForm:
        return ColumnMappingForm(self.request.POST or None, kind=self.kind, sheets=upload.sheets)

    def run_import(self, form: ColumnMappingForm, upload: StagedUpload) -> GuidedImportResult:
        imported = import_players(self.actor, form.find_tables(), form.import_options())
        return GuidedImportResult(register=imported)

    def success_url(self) -> str:
        return reverse("register:search")

    def respond(self) -> HttpResponse:
        token = self.request.GET.get("file")
        if not token:
            return self._upload()
        try:
            upload = staging.load(self.actor, token)
        except Refusal as refusal:
            messages.error(self.request, str(refusal))
            return redirect(self.request.path)

        form = self.mapping_form(upload)
        self.context |= {"form": form, "file_name": upload.name}
        step = self.request.POST.get("step")
        if step == "columns" or not form.is_valid():
            return self._render("register/import/columns.html", step=2)
        try:
            if step != "import":
                return self._dry_run(form, upload)
            with transaction.atomic():
                result = self.run_import(form, upload)
        except UnidentifiedRows as unidentified:
            context = questions_context(unidentified.questions)
            return self._render("register/import/identify.html", step=3, **context)
        except Refusal as refusal:
            return self._show_refusal(refusal)
        finally:
            log_disclosures(self.actor)  # A dry run or a refusal rolls the log back.
        staging.discard(self.actor, token)
        messages.success(self.request, result.summary)
        return redirect(self.success_url())

    def _upload(self) -> HttpResponse:
        is_sent = self.request.method == "POST"
        form = ImportFileForm(
            self.request.POST if is_sent else None,
            self.request.FILES if is_sent else None,
            kind=self.kind,
            with_results=self.takes_unfinished_results,
        )
        if not form.is_valid():
            return self._render("register/import/upload.html", step=1, form=form)
        upload = StagedUpload(
            name=str(self.request.FILES["file"]),
            sheets=form.cleaned_data["file"],
            results=form.cleaned_data.get("results", []),
        )
        token = staging.stage_upload(self.actor, upload)
        return redirect(f"{self.request.path}?file={token}")

    def _dry_run(self, form: ColumnMappingForm, upload: StagedUpload) -> HttpResponse:
        with transaction.atomic():
            result = self.run_import(form, upload)
            preview = _preview(self.actor, result.register)
            transaction.set_rollback(True)
        return self._render("register/import/check.html", step=3, opened=result.opening, **preview)

    def _show_refusal(self, refusal: Refusal) -> HttpResponse:
        return self._render(
            "register/import/check.html",
            step=3,
            refusal=Refusal(refusal.message, refusal.findings[:MOST_ERRORS_SHOWN]),
            more=len(refusal.findings[MOST_ERRORS_SHOWN:]),
        )

    def _render(self, template: str, **context: Any) -> HttpResponse:
        return render(self.request, template, self.context | context)


class GuidedOpeningImport(GuidedImport):
    """Answers one request in the import of a system's opening list, with its players."""

    kind = OPENING

    def __init__(self, request: HttpRequest, actor: Actor, system: str) -> None:
        super().__init__(request, actor)
        self.system = system
        self.calendar = Calendar(system)
        self.takes_unfinished_results = self.calendar.traits.pools_first_ratings
        self.answers = read_answers(request.POST)
        self.context = {
            "system": system,
            "calendar": self.calendar,
            "answer_fields": answer_fields(self.answers),
        }

    def mapping_form(self, upload: StagedUpload) -> ColumnMappingForm:
        form = OpeningMappingForm(self.request.POST or None, kind=self.kind, sheets=upload.sheets)
        if self.calendar.opening:
            form.fields["date"].initial = self.calendar.opening.date
        else:
            del form.fields["replace"]
        return form

    def run_import(self, form: ColumnMappingForm, upload: StagedUpload) -> GuidedImportResult:
        with refusals_about(text("Unfinished first-rating results")):
            results = UNFINISHED.find(upload.results) if upload.results else None
        opening = import_list(
            self.actor,
            self.system,
            day=form.cleaned_data["date"],
            source=form.find_tables(),
            options=form.import_options(),
            results=results,
            replace=form.cleaned_data.get("replace", False),
            answers=self.answers,
        )
        return GuidedImportResult(register=opening.imported, opening=opening)

    def success_url(self) -> str:
        return reverse("officer:system", args=[self.system])


def _preview(actor: Actor, imported: ImportResult) -> dict[str, Any]:
    """Returns what the dry run's page shows of the register."""
    edits = imported.all_edits[:MOST_SHOWN]
    edited_players = [edit.player for edit in edits]
    descriptions = describe_edits([edit.changes for edit in edits])
    masked = _own_masked_players(actor, imported.players)
    return {
        "imported": imported,
        "notes": imported.findings[:MOST_SHOWN],
        "more": len(imported.findings[MOST_SHOWN:]),
        "changed": list(zip(edited_players, descriptions, strict=True)),
        "masked_count": len(masked),
        "masked": [(player, mask(player.name)) for player in masked[:MOST_SHOWN]],
    }


def _own_masked_players(actor: Actor, players: list[Player]) -> list[Player]:
    """Leaves out other authorities' players, since a row that changes nothing may name anyone."""
    own_homes = set(Authority.objects.filter(actor.covering("path")).values_list("pk", flat=True))
    own = [player for player in players if player.home_id in own_homes]
    cutoff = AgeCutoff.today()
    return [each for each in own if cutoff.hides(each.consent, each.birth_year, each.birth_date)]
