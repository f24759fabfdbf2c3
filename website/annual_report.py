"""The public annual report, as a page or a workbook. It is drawn from kept totals."""

from http import HTTPStatus
from io import BytesIO

from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.findings import Refusal
from common.http.rate_limits import rate_limited
from common.spreadsheets.writing import XLSX_TYPE
from publication.statistics.annual_report import AnnualReport
from publication.statistics.choices import AnnualReportForm
from publication.statistics.public_totals import public_totals
from rating_engine import RULEBOOKS

PAGE = "statistics/public.html"
REPORTS_A_MINUTE = 120
SECONDS_TO_RELOAD = 5


@require_safe
@never_cache  # Not `public_page`: the totals are renewed some time after the edition rises.
@rate_limited("annual report", REPORTS_A_MINUTE, per_seconds=60)
def annual_report(request: HttpRequest) -> HttpResponseBase:
    form = AnnualReportForm(request.GET, RULEBOOKS)
    if not form.is_valid():
        return render(request, PAGE, {"form": form}, status=HTTPStatus.BAD_REQUEST)
    chosen = form.cleaned_data
    try:
        totals = public_totals(chosen["system"], chosen["year"])
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return render(request, PAGE, {"form": form}, status=HTTPStatus.SERVICE_UNAVAILABLE)
    if totals is None:
        context = {"form": form, "is_counting": True}
        response = render(request, PAGE, context, status=HTTPStatus.ACCEPTED)
        response["Refresh"] = SECONDS_TO_RELOAD
        return response

    report = AnnualReport(totals, chosen["authority"], is_public=True)
    if "xlsx" in request.GET:
        file = BytesIO(report.workbook())
        name = report.file_name
        return FileResponse(file, as_attachment=True, filename=name, content_type=XLSX_TYPE)
    return render(request, PAGE, {"form": form, "report": report})
