"""Sends a list as a file. A long one is made once, by a job, and kept until it would change."""

from contextlib import suppress
from itertools import chain
from pathlib import Path

from django.http import (
    FileResponse,
    HttpRequest,
    HttpResponseBase,
    HttpResponseNotModified,
    StreamingHttpResponse,
)
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.actors import SCHEDULE
from accounts.jobs.starting import TooManyJobs, find_job, is_under_way, start_job
from common.findings import text
from common.http.errors import error_page
from common.http.rate_limits import rate_limited, seconds_to_wait
from common.http.waiting import NotReady, awaited_before
from common.spreadsheets.writing import CSV_TYPE, XLSX_TYPE, csv_chunks, file_name
from website.caching import page_stamp, visitor_has
from website.lists.addresses import archive_or_404, list_or_404, refusing_bad_filters
from website.lists.files import ListFile, make_file
from website.lists.filters import ListFilter, parse_filter
from website.lists.public_list import PublicList
from website.lists.stored_files import downloads_folder

DOWNLOADS_A_MINUTE = 600
NEW_LONG_FILES_IN_TEN_MINUTES = 60
MOST_ROWS_IN_A_REQUEST = 1000


@require_safe
@rate_limited("download", DOWNLOADS_A_MINUTE, per_seconds=60)
@refusing_bad_filters
def download(
    request: HttpRequest, system: str, day: str, extension: str, for_pairing: bool = False
) -> HttpResponseBase:
    """Sends a list as CSV or xlsx. `for_pairing` gives it Swiss-Manager's columns."""
    etag = f'W/"{page_stamp()}"'
    public_list = list_or_404(archive_or_404(system), day, request.GET.get("revision"))
    chosen = parse_filter(request.GET)
    headers = {"ETag": etag, "Cache-Control": "no-cache", "Vary": "Cookie"}
    if visitor_has(request, etag):
        return HttpResponseNotModified(headers=headers)

    is_for_programs = extension == "csv" and not for_pairing
    wanted = ListFile(
        system=system,
        day=str(public_list.date),
        revision=public_list.revision.number,
        chosen=chosen,
        for_pairing=for_pairing,
        extension=extension,
        language="" if is_for_programs else str(get_language()),
    )
    path = downloads_folder() / wanted.stored_name(public_list)
    awaited = awaited_before(request)
    if awaited and awaited != path and _is_still_good(awaited, wanted, path):
        path = awaited
        del headers["ETag"]  # The file is older than that.
    response = _stored_file(path) or _new_file(request, wanted, public_list, path)
    if response.status_code == 200:
        name = file_name(_file_stem(public_list, chosen, for_pairing), extension)
        headers["Content-Disposition"] = str(content_disposition_header(True, name))
        for header, value in headers.items():
            response[header] = value
    return response


def _is_still_good(awaited: Path, wanted: ListFile, current: Path) -> bool:
    """Says whether a visitor can have the file that was begun for them before a name was edited.

    It is no older than their request. Without this, steady editing would keep them waiting.
    """
    if awaited.name.partition("-")[2] != current.name.partition("-")[2]:
        return False
    return is_under_way(find_job(SCHEDULE, make_file, wanted, awaited.name)) or awaited.exists()


def _stored_file(path: Path) -> FileResponse | None:
    with suppress(FileNotFoundError):
        content_type = CSV_TYPE if path.suffix == ".csv" else XLSX_TYPE
        return FileResponse(path.open("rb"), content_type=content_type)
    return None


def _new_file(
    request: HttpRequest, wanted: ListFile, public_list: PublicList, path: Path
) -> HttpResponseBase:
    if len(public_list.select(wanted.chosen)) > MOST_ROWS_IN_A_REQUEST:
        return _queue_file(request, wanted, path)
    if wanted.extension == "csv":
        sheet = wanted.sheet(public_list)
        return StreamingHttpResponse(csv_chunks(chain([sheet.header], sheet.rows)), CSV_TYPE)
    make_file(SCHEDULE, wanted, path.name)
    return _stored_file(path) or NotReady(path)


def _queue_file(request: HttpRequest, wanted: ListFile, path: Path) -> HttpResponseBase:
    """Has a job make the file, while the server keeps the visitor waiting."""
    job = find_job(SCHEDULE, make_file, wanted, path.name)
    if job and job.refusal and awaited_before(request):
        return error_page(request, 503, _("The office is unavailable"), str(job.refusal))
    if not is_under_way(job):
        seconds = seconds_to_wait(request, "new file", NEW_LONG_FILES_IN_TEN_MINUTES, 600)
        if seconds:
            response = render(request, "429.html", status=429)
            response["Retry-After"] = seconds
            return response
        title = text("Making a list's file")
        with suppress(TooManyJobs):  # The request is repeated, and then there may be room.
            start_job(SCHEDULE, make_file, wanted, path.name, title=title, safe_to_repeat=True)
    return _stored_file(path) or NotReady(path)


def _file_stem(public_list: PublicList, chosen: ListFilter, for_pairing: bool) -> str:
    parts = [public_list.system, str(public_list.date)]
    if public_list.revision.number > 1:
        parts.append(f"r{public_list.revision.number}")
    if for_pairing:
        parts.append("swiss-manager")
    parts += [choice for choice in chosen if choice]
    return "-".join(parts)
