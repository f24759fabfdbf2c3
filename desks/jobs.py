"""The progress page, and the two ways in which a view uses a job.

A form's view returns `follow(request, start_job(...))`. A page that is drawn from long work calls
`job_for_page`, and returns `progress_page` until that job is done.
"""

import time
from pathlib import PurePath
from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import (
    FileResponse,
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    QueryDict,
)
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import desk_page
from accounts.actors import Actor
from accounts.jobs.starting import Work, after_a_blink, name_of, start_job
from accounts.jobs.store import Job, load_job, note_told
from accounts.models import AuditEntry
from common.findings import Text
from common.spreadsheets.writing import CSV_TYPE, XLSX_TYPE
from players.edition import public_stamp

CONTENT_TYPES = {".csv": CSV_TYPE, ".xlsx": XLSX_TYPE}
FRESH_SECONDS = 30  # For how long a page shows a job's result, although its stamp has moved on.


def follow(request: HttpRequest, job: Job) -> HttpResponse:
    """Redirects to the job's `then` page if it is done in a blink, or else to its progress.

    Unless the job returned a `Text`, that page's address has `job=ID`, for `asked_job`.
    """
    return lead_on(request, after_a_blink(job))


def blink_or_refuse(job: Job) -> Job:
    """Waits a blink, and raises a refusal that comes by then, for a form to show by its typing."""
    job = after_a_blink(job)
    if job.refusal:
        note_told(job)
        raise job.refusal
    return job


def lead_on(request: HttpRequest, job: Job) -> HttpResponse:
    """Does as `follow`, for a job that has had its blink."""
    return _go_on(request, job) if job.is_done else progress_page(job)


def send_file(job: Job) -> HttpResponseBase:
    """Sends the job's `JobFile` if it is made in a blink, or else redirects to its progress."""
    job = after_a_blink(job)
    if not job.has_file:
        return progress_page(job)
    file = job.result()
    try:
        content = file.path.open("rb")
    except FileNotFoundError:
        raise Http404 from None
    content_type = CONTENT_TYPES.get(PurePath(file.name).suffix)
    return FileResponse(content, as_attachment=True, filename=file.name, content_type=content_type)


def show_progress(request: HttpRequest, job: Job | None, title: object) -> HttpResponse:
    """Draws the progress page at the request's own address. None is a job not yet queued."""
    has_stopped = bool(job and (job.refusal or job.has_file))
    context = {"job": job, "title": title, "has_stopped": has_stopped}
    if "HX-Request" not in request.headers:
        if job and job.refusal:
            note_told(job)
        return render(request, "jobs/job.html", context)
    if has_stopped:
        return HttpResponseClientRefresh()
    return render(request, "jobs/_progress.html", context)


def progress_page(job: Job) -> HttpResponse:
    return redirect("job", job.id)


def asked_job(request: HttpRequest, actor: Actor, work: Work) -> Job | None:
    """Returns the job that the address names, if it is the actor's own, of that work, and done."""
    return own_job(actor, work, request.GET.get("job", ""))


def own_job(actor: Actor, work: Work, job_id: str) -> Job | None:
    """Returns that job, if it is the actor's own, of that work, and done."""
    job = load_job(job_id)
    if job and job.is_done and job.work == name_of(work) and _is_owner(actor, job):
        return job
    return None


def job_for_page(
    request: HttpRequest, actor: Actor, work: Work, *arguments: Any, title: Text, back: str
) -> Job:
    """Returns the job that works out what a page shows, and starts it if need be.

    Its result is reused, so the arguments must include a stamp of whatever it is drawn from.
    """
    asked = asked_job(request, actor, work) if request.method == "GET" else None
    is_fresh = asked and time.time() - asked.finished_at < FRESH_SECONDS
    if asked and is_fresh and urlsplit(asked.then).path == request.path:
        return asked
    then = request.get_full_path()
    job = start_job(
        actor, work, *arguments, title=title, then=then, back=back, safe_to_repeat=True, reuse=True
    )
    return after_a_blink(job)


def office_stamp() -> str:
    """Returns a stamp that changes with every action in the office, and with the date."""
    last_action = AuditEntry.objects.order_by("-pk").values_list("pk", "at").first()
    return f"{public_stamp()} {last_action}"


@desk_page
def job_progress(request: HttpRequest, actor: Actor, job_id: str) -> HttpResponseBase:
    job = load_job(job_id)
    if job is None:
        raise Http404
    if not _is_owner(actor, job):
        raise PermissionDenied
    if job.has_file and "download" in request.GET:
        return send_file(job)
    if job.has_file or not job.is_done:
        return show_progress(request, job, job.title)
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    return _go_on(request, job)


def _is_owner(actor: Actor, job: Job) -> bool:
    return actor.user is not None and job.owner_id == actor.user.pk


def _go_on(request: HttpRequest, job: Job) -> HttpResponse:
    if job.message:
        messages.success(request, str(job.message))
        return redirect(job.then)
    address = urlsplit(job.then)
    query = QueryDict(address.query, mutable=True)
    query["job"] = job.id
    return redirect(address._replace(query=query.urlencode()).geturl())
