"""The steps of a guided import: upload, map the columns, check by a dry run, import."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.jobs.starting import after_a_blink, start_job
from accounts.jobs.store import Job
from accounts.models import Permission
from common.findings import Refusal, text
from common.http.sent_forms.store import TOKEN_FIELD
from desks.jobs import asked_job, blink_or_refuse, progress_page
from desks.refusals import refusal_shown_on
from desks.register.importing.forms import ImportFileForm
from desks.register.importing.kinds import guided_import
from desks.register.importing.reading import read_upload
from desks.register.importing.running import ImportDone, run_step
from players.importing import staging
from rating_engine import RULEBOOKS


@officer_page
def import_register(request: HttpRequest, actor: Actor) -> HttpResponse:
    return ImportSteps(request, actor, system="").respond()


@officer_page
def import_opening_list(request: HttpRequest, actor: Actor, system: str) -> HttpResponse:
    if system not in RULEBOOKS:
        raise Http404
    actor.require_officer(system)
    return ImportSteps(request, actor, system).respond()


class ImportSteps:
    """Answers one request in an import of players, or of a system's opening list."""

    def __init__(self, request: HttpRequest, actor: Actor, system: str) -> None:
        self.request = request
        self.actor = actor
        self.system = system
        self.token = request.GET.get("file", "")
        self.guided = guided_import(actor, system, request.POST)

    def respond(self) -> HttpResponse:
        if not self.token:
            return self._upload()
        address = f"{self.request.path}?{urlencode({'file': self.token})}"
        job = None if self.request.POST else asked_job(self.request, self.actor, run_step)
        try:
            if job and job.then == address:
                return self._show_result(job)
            return self._map_columns(address)
        except Refusal as refusal:
            messages.error(self.request, str(refusal))
            return redirect(self.request.path)

    def _upload(self) -> HttpResponse:
        is_sent = self.request.method == "POST"
        reading = None if is_sent else asked_job(self.request, self.actor, read_upload)
        if reading:
            return self._to_columns(reading)
        form = ImportFileForm(
            self.request.POST if is_sent else None,
            self.request.FILES if is_sent else None,
            with_results=self.guided.takes_unfinished_results,
        )
        if form.is_valid():
            with refusal_shown_on(form, "file"):
                reading = start_job(
                    self.actor,
                    read_upload,
                    self.system,
                    form.upload(),
                    title=text("Checking the file"),
                    then=self.request.path,
                    safe_to_repeat=True,
                )
                reading = blink_or_refuse(reading)
                return self._to_columns(reading) if reading.is_done else progress_page(reading)
        return self._render("register/import/upload.html", step=1, form=form)

    def _to_columns(self, reading: Job) -> HttpResponse:
        return redirect(f"{self.request.path}?file={reading.result()}")

    def _map_columns(self, address: str) -> HttpResponse:
        """Asks what the columns mean, and once they are mapped, starts the job."""
        upload = staging.load(self.actor, self.token)
        form = self.guided.mapping_form(upload)
        step = self.request.POST.get("step")
        if step == "columns" or not form.is_valid():
            template = "register/import/columns.html"
            return self._render(template, step=2, form=form, file_name=upload.name)
        self.actor.require(Permission.REGISTER, path=self.actor.authority_path)
        answers = dict(self.request.POST.lists())
        answers.pop(TOKEN_FIELD, None)  # So that another tab's sending is the same job.
        job = start_job(
            self.actor,
            run_step,
            self.system,
            self.token,
            answers,
            title=text("Importing the file") if step == "import" else text("Checking the file"),
            then=address,
            safe_to_repeat=step != "import",
        )
        job = after_a_blink(job)
        return self._show_result(job) if job.is_done else progress_page(job)

    def _show_result(self, job: Job) -> HttpResponse:
        result = job.result()
        if isinstance(result, ImportDone):
            messages.success(self.request, result.summary)
            return redirect(self.guided.success_url())
        self.guided = guided_import(self.actor, self.system, result.posted)
        form = self.guided.mapping_form(staging.load(self.actor, self.token))
        return self._render(result.template, step=3, form=form, **result.context)

    def _render(self, template: str, **context: Any) -> HttpResponse:
        return render(self.request, template, self.guided.context | context)
