"""The page on the health of a system's ratings."""

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.jobs.starting import start_job
from accounts.jobs.store import JobFile, new_job_file
from accounts.models import Permission
from common.findings import text
from desks.jobs import job_for_page, office_stamp, progress_page, send_file
from desks.officer.lookups import get_rulebook
from publication.statistics.health import RatingHealth, measure_health
from publication.statistics.health_report import HealthReport

TITLE = text("Measuring the health of the ratings")


@officer_page
def health_page(request: HttpRequest, actor: Actor, system: str) -> HttpResponseBase:
    get_rulebook(actor, system)
    back = reverse("officer:system", args=[system])
    if "xlsx" in request.GET:
        job = start_job(actor, write_health, system, title=TITLE, back=back, safe_to_repeat=True)
        return send_file(job)
    job = job_for_page(request, actor, find_health, system, office_stamp(), title=TITLE, back=back)
    if not job.is_done:
        return progress_page(job)
    context = {
        "system": system,
        "report": HealthReport(job.result()),
        "may_amend": actor.holds(Permission.APPROVAL),
    }
    return render(request, "statistics/health.html", context)


def find_health(actor: Actor, system: str, _stamp: str) -> RatingHealth:
    return measure_health(actor, system)


def write_health(actor: Actor, system: str) -> JobFile:
    report = HealthReport(measure_health(actor, system))
    file = new_job_file(report.file_name)
    file.path.write_bytes(report.workbook())
    return file
