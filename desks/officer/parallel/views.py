"""A parallel run: upload the list that the office published itself, compare it, and adopt from it.

The file's rows are the result of the job that read it, so they are kept for a day. The comparison
is another job, which is run again whenever history has changed.
"""

from datetime import date
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.jobs.sealing import seal, unseal
from accounts.jobs.starting import after_a_blink, start_job
from accounts.jobs.store import Job, JobFile, load_job, new_job_file
from accounts.models import Permission
from common.findings import Refusal, text
from common.spreadsheets.reading import MAX_FILE_BYTES
from common.spreadsheets.writing import file_name, write_xlsx
from common.tasks.progress import report_progress
from desks.jobs import asked_job, follow, job_for_page, own_job, progress_page, send_file
from desks.officer.corrections.forms import ReasonForm, return_here_after
from desks.officer.lookups import get_rulebook
from desks.officer.parallel.forms import TheirListForm
from desks.officer.parallel.rows import describe_readings, difference_rows, difference_sheet
from publication.corrections import jobs as correction_jobs
from publication.corrections.requests import Amend, Request
from publication.parallel.comparing import ListComparison, compare_list, history_stamp
from publication.parallel.their_list import TheirList, read_their_list
from rating_engine import RULEBOOKS
from ratings.opening.columns import OPENING
from ratings.systems import Calendar

PAGE_SIZE = 50
SUGGESTIONS_SHOWN = 5
EXPIRED = text("That list is no longer kept. Upload it again.")


@officer_page
def parallel_run(request: HttpRequest, actor: Actor, system: str) -> HttpResponseBase:
    get_rulebook(actor, system)
    actor.require(Permission.APPROVAL, system)
    if "list" in request.GET:
        return _comparison_page(request, actor, system, upload_id=request.GET["list"])
    session_key = f"parallel_run {system}"
    upload = asked_job(request, actor, _read)
    if upload:
        request.session[session_key] = upload.id
        return redirect(f"{request.path}?list={upload.id}")

    form = TheirListForm(Calendar(system), request.POST or None, request.FILES or None)
    refusal = None
    if form.is_valid():
        job = _start_reading(request, actor, system, form.cleaned_data)
        refusal = job.refusal
        if not refusal:
            return follow(request, job)
    last_upload = own_job(actor, _read, request.session.get(session_key, ""))
    context = {"system": system, "form": form, "refusal": refusal, "last_upload": last_upload}
    return render(request, "officer/parallel/upload.html", context)


def _start_reading(request: HttpRequest, actor: Actor, system: str, answers: dict[str, Any]) -> Job:
    job = start_job(
        actor,
        _read,
        system,
        answers["list_date"],
        seal(answers["file"].read(MAX_FILE_BYTES + 1)),
        answers["encoding"] or None,
        title=text("Reading your list"),
        then=request.path,
        safe_to_repeat=True,
    )
    return after_a_blink(job)


def _comparison_page(
    request: HttpRequest, actor: Actor, system: str, upload_id: str
) -> HttpResponseBase:
    if not own_job(actor, _read, upload_id):
        messages.error(request, str(EXPIRED))
        return redirect(request.path)
    job = job_for_page(
        request,
        actor,
        _compare,
        system,
        upload_id,
        history_stamp(system),
        title=text("Comparing the lists, and trying the other readings"),
        back=request.path,
    )
    address = f"{request.path}?list={upload_id}"
    comparison = job.result() if job.is_done else None
    if request.method == "POST" and not (
        comparison and comparison.token == request.POST.get("seen")
    ):
        message = _("The office's figures have changed since this comparison. Look at it again.")
        messages.error(request, message)
        return redirect(address)
    if comparison is None:
        return progress_page(job)
    if "excel" in request.GET:
        title = text("Writing the differences")
        return send_file(start_job(actor, _write, job.id, title=title, back=address))

    form = ReasonForm(request.POST or None, initial={"reason": _default_reason(comparison)})
    refusal = None
    if form.is_valid():
        try:
            adopted = _correction_asked(request, comparison)
            correction = correction_jobs.start_job(actor, adopted, form.cleaned_data["reason"])
        except Refusal as cause:
            refusal = cause
        else:
            return_here_after(request, correction.pk, address)
            return redirect("officer:job", correction.pk)
    context = {"system": system, "form": form, "refusal": refusal, "address": address}
    return _draw_comparison(request, comparison, context)


def _draw_comparison(
    request: HttpRequest, comparison: ListComparison, context: dict[str, Any]
) -> HttpResponse:
    differences = comparison.differences
    page = Paginator(differences, PAGE_SIZE).get_page(request.GET.get("page"))
    context |= {
        "comparison": comparison,
        "page": page,
        "rows": list(difference_rows(comparison, list(page))),
        "suggestions": [
            {"suggestion": each, "readings": describe_readings(comparison.system, each.values)}
            for each in comparison.suggestions[:SUGGESTIONS_SHOWN]
        ],
        "adjustment": comparison.as_adjustment(),
        "unknown": [each.number or each.given_name for each in differences if not each.player],
        "overruled": [each.number for each in differences if each.is_overruled],
    }
    return render(request, "officer/parallel/comparison.html", context)


def _default_reason(comparison: ListComparison) -> str:
    return _("To agree with the list that we published for %(date)s") % {"date": comparison.date}


def _correction_asked(request: HttpRequest, comparison: ListComparison) -> Request:
    """Returns the correction for the button that was pressed."""
    adopt = request.POST.get("adopt")
    if adopt == "figures":
        return comparison.as_adjustment()
    for position, suggestion in enumerate(comparison.suggestions):
        if adopt == str(position):
            return Amend(comparison.system, start=None, values=suggestion.values)
    raise BadRequest


def _read(actor: Actor, system: str, day: date, data: bytes, encoding: str | None) -> TheirList:
    return read_their_list(actor, system, day, OPENING.read(unseal(data), encoding=encoding))


def _compare(actor: Actor, system: str, upload_id: str, stamp: str) -> ListComparison:
    their_list = _result_of(upload_id)
    if their_list.system != system:
        raise Refusal(EXPIRED)
    return compare_list(their_list, report_progress)


def _write(actor: Actor, comparison_id: str) -> JobFile:
    comparison = _result_of(comparison_id)
    title = f"{_('Parallel run')} {_(RULEBOOKS[comparison.system].title)} {comparison.date}"
    file = new_job_file(file_name(title, "xlsx"))
    with file.path.open("wb") as target:
        write_xlsx(target, [difference_sheet(comparison, title)])
    return file


def _result_of(job_id: str) -> Any:
    job = load_job(job_id)
    result = job.result() if job else None
    if result is None:
        raise Refusal(EXPIRED)
    return result
