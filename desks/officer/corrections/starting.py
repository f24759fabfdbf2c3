"""What every form that asks for a correction shares."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.actors import Actor
from common.findings import Refusal
from desks.officer.deciding import LONGEST_REASON
from publication.corrections.jobs import refusal_of, start_job
from publication.corrections.requests import Request

LAST_ASKED = "correction_asked"


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason for the correction"),
        help_text=_("It is kept in the audit log, and is never public."),
        max_length=LONGEST_REASON,
    )


def correction_form(
    request: HttpRequest,
    actor: Actor,
    form: ReasonForm,
    wanted: Callable[[], Request],
    template: str,
    context: dict[str, Any],
) -> HttpResponse:
    """Shows `form`; once it is valid, starts the preview of what `wanted` returns."""
    refusal = None
    if "preview" in request.POST and form.is_valid():
        try:
            job = start_job(actor, wanted(), form.cleaned_data["reason"])
        except Refusal as cause:
            refusal = cause
        else:
            job.refresh_from_db()  # Without a worker it has run already, and a refusal belongs beside the form.
            if not (refusal := refusal_of(job)):
                request.session[LAST_ASKED] = {"job": job.pk, "answers": _answers_in(request)}
                return redirect("officer:job", job.pk)
    return render(
        request,
        f"officer/corrections/{template}.html",
        context | {"form": form, "refusal": refusal},
    )


def answers_for(request: HttpRequest, job: int) -> list[tuple[str, str]]:
    """What was typed to ask for `job`, so that going back from its page finds the form as it was left."""
    asked = request.session.get(LAST_ASKED)
    return asked["answers"] if asked and asked["job"] == job else []


def _answers_in(request: HttpRequest) -> list[tuple[str, str]]:
    typed = (name for name in request.POST if name not in ("preview", "csrfmiddlewaretoken"))
    return [(name, value) for name in typed for value in request.POST.getlist(name)]
