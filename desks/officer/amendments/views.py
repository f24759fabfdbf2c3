"""The amendment page, a trial's page, and the workbooks of who would move."""

from typing import Any, NamedTuple

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.jobs.starting import Work, start_job
from accounts.jobs.store import JobFile, load_job
from accounts.models import Permission
from common.findings import Refusal, text
from common.tasks.progress import report_progress
from desks.jobs import asked_job, follow, send_file
from desks.officer.amendments.effects import effect_context, value_lines, write_effect
from desks.officer.amendments.forms import AmendmentForm, DecisionForm, as_answers
from desks.officer.amendments.history import entered_amendments
from desks.officer.corrections.forms import handle_correction_form
from desks.officer.lookups import get_rulebook
from publication.corrections.amendments import warnings_about
from publication.corrections.jobs import overview_of
from publication.corrections.requests import Amend
from publication.models import CorrectionJob
from publication.trials.running import Trial, run_trial
from ratings.systems import Calendar


class FinishedTrial(NamedTuple):
    trial: Trial
    decision: dict[str, Any]  # The date and the reason, as far as the officer had given them.


@officer_page
def amendments_page(request: HttpRequest, actor: Actor, system: str) -> HttpResponse:
    _require_national(actor, system)
    calendar = Calendar(system)
    form = AmendmentForm(calendar, request.POST or None, initial=request.GET.dict())
    if form.is_trial and form.is_valid():
        job = start_job(
            actor,
            _try_values,
            form.request,
            {name: form.cleaned_data[name] for name in DecisionForm.base_fields},
            title=text("Trying the values on past years"),
            then=reverse("officer:trial", args=[system]),
            back=request.path,
            safe_to_repeat=True,
        )
        return follow(request, job)
    return handle_correction_form(
        request,
        actor,
        form=form,
        build_correction=lambda: form.request,
        template="officer/amendments/amendments.html",
        context={"system": system, "history": entered_amendments(calendar.timeline)},
    )


@officer_page
def trial_page(request: HttpRequest, actor: Actor, system: str) -> HttpResponseBase:
    """Shows the trial that `job=` names, or with `download` sends its workbook."""
    _require_national(actor, system)
    job = asked_job(request, actor, _try_values)
    finished = job.result() if job else None
    if job is None or finished is None or finished.trial.request.system != system:
        messages.info(request, _("A trial is kept for a day. Please run it again."))
        return redirect("officer:amendments", system)
    if "download" in request.GET:
        back = reverse("officer:trial", args=[system], query={"job": job.id})
        return _send_workbook(actor, _write_trial, job.id, back)
    trial = finished.trial
    answers = as_answers(trial.request.values)
    context = {
        "system": system,
        "trial": trial,
        "tried": value_lines(trial.request),
        "warnings": warnings_about(trial.request),
        "answers": answers,
        "again": reverse("officer:amendments", args=[system], query=answers),
        "form": DecisionForm(initial=finished.decision),
        "download": f"?job={job.id}&download=1",
    }
    context |= effect_context(request, actor, trial.effect)
    return render(request, "officer/amendments/trial.html", context)


@officer_page
def download_preview(request: HttpRequest, actor: Actor, pk: int) -> HttpResponseBase:
    job = get_object_or_404(CorrectionJob.objects.defer("outcome_json"), pk=pk)
    if job.user != actor.user:
        raise PermissionDenied
    return _send_workbook(actor, _write_preview, pk, back=reverse("officer:job", args=[pk]))


def _require_national(actor: Actor, system: str) -> None:
    get_rulebook(actor, system)
    actor.require(Permission.APPROVAL, system)


def _send_workbook(actor: Actor, work: Work, key: int | str, back: str) -> HttpResponseBase:
    title = text("Writing the players who would move")
    return send_file(start_job(actor, work, key, title=title, back=back, safe_to_repeat=True))


def _try_values(actor: Actor, request: Amend, decision: dict[str, Any]) -> FinishedTrial:
    trial = run_trial(actor, request, report_progress)
    return FinishedTrial(trial._replace(effect=trial.effect.with_paged_rows()), decision)


def _write_trial(actor: Actor, job_id: str) -> JobFile:
    job = load_job(job_id)
    if job is None:
        raise Refusal(text("A trial is kept for a day. Please run it again."))
    trial = job.result().trial
    return write_effect(actor, trial.request.system, trial.effect)


def _write_preview(actor: Actor, pk: int) -> JobFile:
    outcome = overview_of(CorrectionJob.objects.defer("outcome_json").get(pk=pk))
    if outcome is None or outcome.effect is None:
        raise Refusal(text("No figure on an issued list changes, so none gets a revision."))
    return write_effect(actor, outcome.lists[-1].system, outcome.effect)
