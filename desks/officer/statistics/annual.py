"""The officer's own copy of the annual report, with exact figures."""

from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.shortcuts import render
from django.urls import reverse

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.jobs.starting import start_job
from accounts.jobs.store import JobFile, new_job_file
from accounts.models import Authority
from accounts.places.authorities import find_authority
from common.findings import text
from desks.jobs import job_for_page, office_stamp, progress_page, send_file
from publication.statistics.annual_report import AnnualReport
from publication.statistics.choices import AnnualReportForm
from publication.statistics.counting import TwoYears, count_two_years
from rating_engine import RULEBOOKS

PAGE = "statistics/office.html"
TITLE = text("Counting the annual report")


class OfficersReportForm(AnnualReportForm):
    """Offers the officer's own systems, and the authorities at or below theirs."""

    def __init__(self, query: QueryDict, actor: Actor) -> None:
        super().__init__(query, filter(actor.works_in, RULEBOOKS), top=actor.authority_path)
        self.actor = actor

    def may_see(self, authority: Authority) -> bool:
        return self.actor.covers(authority.path)


@officer_page
def annual_report_page(request: HttpRequest, actor: Actor) -> HttpResponseBase:
    form = OfficersReportForm(request.GET, actor)
    if not form.is_valid():
        return render(request, PAGE, {"form": form}, status=400)
    system = form.cleaned_data["system"]
    year = form.cleaned_data["year"]
    authority = form.cleaned_data["authority"]
    back = reverse("officer:systems")
    if "xlsx" in request.GET:
        job = start_job(
            actor,
            write_report,
            system,
            year,
            authority.path,
            title=TITLE,
            back=back,
            safe_to_repeat=True,
        )
        return send_file(job)

    stamp = office_stamp()
    job = job_for_page(request, actor, count_report, system, year, stamp, title=TITLE, back=back)
    if not job.is_done:
        return progress_page(job)
    report = AnnualReport(job.result(), authority, is_public=False)
    return render(request, PAGE, {"form": form, "report": report})


def count_report(actor: Actor, system: str, year: int, _stamp: str) -> TwoYears:
    return count_two_years(actor, system, year)


def write_report(actor: Actor, system: str, year: int, path: str) -> JobFile:
    actor.require_officer(system, path)
    totals = count_two_years(actor, system, year)
    report = AnnualReport(totals, find_authority(path), is_public=False)
    file = new_job_file(report.file_name)
    file.path.write_bytes(report.workbook())
    return file
