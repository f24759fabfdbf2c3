"""What every form that asks for a correction shares."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.actors import Actor
from common.findings import Refusal
from desks.officer.decision_forms import LONGEST_REASON
from publication.corrections.jobs import refusal_of, start_job
from publication.corrections.requests import Request

ANSWERS_SESSION_KEY = "correction_asked"
RETURN_SESSION_KEY = "correction_came_from"


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason for the correction"),
        help_text=_("It is never public. A family can read a reason about its own child."),
        max_length=LONGEST_REASON,
    )


def handle_correction_form(
    request: HttpRequest,
    actor: Actor,
    *,
    form: ReasonForm,
    build_correction: Callable[[], Request],
    template: str,
    context: dict[str, Any],
) -> HttpResponse:
    """Shows the form. Once it is valid, starts the job that previews the correction."""
    refusal = None
    if "preview" in request.POST and form.is_valid():
        try:
            job = start_job(actor, build_correction(), form.cleaned_data["reason"])
        except Refusal as cause:
            refusal = cause
        else:
            # Without a worker the job has run already, and its refusal belongs beside the form.
            job.refresh_from_db()
            refusal = refusal_of(job)
            if not refusal:
                save_answers(request, job.pk)
                return redirect("officer:job", job.pk)
    return render(request, template, context | {"form": form, "refusal": refusal})


def save_answers(request: HttpRequest, job_id: int) -> None:
    answers = []
    for name, values in request.POST.lists():
        if name not in ("preview", "csrfmiddlewaretoken"):
            answers += [(name, value) for value in values]
    request.session[ANSWERS_SESSION_KEY] = {"job": job_id, "answers": answers}


def return_here_after(request: HttpRequest, job_id: int, address: str) -> None:
    """Has a job's page lead back to `address`, and not to the usual form for its correction."""
    request.session[RETURN_SESSION_KEY] = {str(job_id): address}


def return_address(request: HttpRequest, job_id: int) -> str:
    return request.session.get(RETURN_SESSION_KEY, {}).get(str(job_id), "")


def saved_answers(request: HttpRequest, job_id: int) -> list[tuple[str, str]]:
    """Returns the names and values that asked for a job, so that "Go back" can refill the form."""
    saved = request.session.get(ANSWERS_SESSION_KEY)
    if saved and saved["job"] == job_id:
        return saved["answers"]
    return []
