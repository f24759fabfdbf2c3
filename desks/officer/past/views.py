"""Shows a system's past record, takes uploads for it, and asks who their players are."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.jobs.starting import start_job
from accounts.jobs.store import Job
from accounts.models import Permission
from common.findings import Refusal, text
from desks.jobs import (
    asked_job,
    blink_or_refuse,
    job_for_page,
    lead_on,
    office_stamp,
    progress_page,
)
from desks.officer.lookups import get_rulebook
from desks.officer.past import work
from desks.officer.past.forms import PastEventsForm, PastListForm, PastRemovalForm
from desks.refusals import refusal_as_message
from ratings.models import PastRecord
from ratings.past.identifying import LEAVE_OUT
from ratings.past.loading import remove_record
from ratings.systems import Calendar

RECORDS_A_PAGE = 50


@officer_page
def past_record_page(request: HttpRequest, actor: Actor, system: str) -> HttpResponse:
    _require_keeper(actor, system)
    removal = PastRemovalForm(request.POST)
    if removal.is_valid():
        with refusal_as_message(request):
            chosen = removal.cleaned_data
            remove_record(actor, system, chosen["remove"], chosen["reason"])
            messages.success(request, _("It is removed from the past record."))
        return redirect("officer:past_record", system)

    list_form = PastListForm(auto_id="list_%s")
    events_form = PastEventsForm()
    if "list" in request.POST:
        list_form = PastListForm(request.POST, request.FILES, auto_id="list_%s")
    elif "events" in request.POST:
        events_form = PastEventsForm(request.POST, request.FILES)
    refusal = None
    for form in (list_form, events_form):
        if form.is_valid():
            try:
                return _start_reading(actor, system, form.upload())
            except Refusal as cause:
                refusal = Refusal(cause.message, cause.findings[: work.MOST_LINES_SHOWN])
    records = PastRecord.objects.filter(system=system).reverse()
    context = {
        "system": system,
        "opening": Calendar(system).opening,
        "page": Paginator(records, RECORDS_A_PAGE).get_page(request.GET.get("page")),
        "list_form": list_form,
        "events_form": events_form,
        "refusal": refusal,
    }
    return render(request, "officer/past/records.html", context)


@officer_page
def check_upload_page(request: HttpRequest, actor: Actor, system: str) -> HttpResponse:
    """Shows what an upload holds and, on a POST, loads all of it or nothing."""
    _require_keeper(actor, system)
    reading = asked_job(request, actor, work.read_upload)
    if reading:
        return _to_check_page(system, reading)
    token = request.GET.get("file", "")
    if request.method == "POST":
        with refusal_as_message(request):
            return _start_loading(request, actor, system, token)
    records_page = reverse("officer:past_record", args=[system])
    with refusal_as_message(request):
        job = job_for_page(
            request,
            actor,
            work.preview_upload,
            system,
            token,
            office_stamp(),
            title=text("Checking the file"),
            back=records_page,
        )
        if job.refusal:
            raise job.refusal
        if not job.is_done:
            return progress_page(job)
        previews = [_with_answers(preview, request.POST) for preview in job.result()]
        context = {
            "system": system,
            "previews": previews,
            "leave_out": LEAVE_OUT,
            "has_questions": any(preview.questions for preview in previews),
        }
        return render(request, "officer/past/check.html", context)
    return redirect(records_page)


def _require_keeper(actor: Actor, system: str) -> None:
    get_rulebook(actor, system)
    actor.require(Permission.APPROVAL, system)


def _start_reading(actor: Actor, system: str, upload: work.PastUpload) -> HttpResponse:
    job = start_job(
        actor,
        work.read_upload,
        system,
        upload,
        title=text("Checking the file"),
        then=reverse("officer:check_past", args=[system]),
        back=reverse("officer:past_record", args=[system]),
        safe_to_repeat=True,
    )
    job = blink_or_refuse(job)
    return _to_check_page(system, job) if job.is_done else progress_page(job)


def _to_check_page(system: str, reading: Job) -> HttpResponse:
    return redirect(reverse("officer:check_past", args=[system], query={"file": reading.result()}))


def _start_loading(request: HttpRequest, actor: Actor, system: str, token: str) -> HttpResponse:
    posted = request.POST.dict()
    job = start_job(
        actor,
        work.load_upload,
        system,
        token,
        {name: value for name, value in posted.items() if name.startswith(work.FIELD_PREFIX)},
        "confirm_candidates" in posted,
        title=text("Importing the file"),
        then=reverse("officer:past_record", args=[system]),
        back=request.get_full_path(),
    )
    return lead_on(request, blink_or_refuse(job))


def _with_answers(preview: work.SourcePreview, posted: QueryDict) -> work.SourcePreview:
    questions = [
        each._replace(answer=posted.get(each.field, each.answer)) for each in preview.questions
    ]
    return preview._replace(questions=questions)
