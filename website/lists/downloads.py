"""A list as a file. CSV is streamed; a workbook is made once, and kept until it would change."""

from collections.abc import Iterator
from datetime import date
from hashlib import sha256
from itertools import chain
from typing import IO

from django.http import (
    FileResponse,
    HttpRequest,
    HttpResponseBase,
    HttpResponseNotModified,
    StreamingHttpResponse,
)
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from common.http.rate_limits import rate_limited
from common.spreadsheets.writing import (
    CSV_TYPE,
    XLSX_TYPE,
    OutputSheet,
    SheetRow,
    csv_chunks,
    file_name,
    write_xlsx,
)
from publication.models import Correction
from tournaments.formats.swiss_manager.rating_list import COLUMNS, swiss_manager_row
from website.caching import page_stamp, visitor_has
from website.lists.addresses import archive_or_404, list_or_404, refusing_bad_filters
from website.lists.columns import FILE_COLUMNS, ListRow
from website.lists.filters import ListFilter, parse_filter
from website.lists.public_list import PublicList
from website.lists.stored_files import open_stored

DOWNLOADS_A_MINUTE = 600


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

    if for_pairing:
        sheet = _pairing_sheet(public_list, chosen)
    elif extension == "csv":
        sheet = _sheet_for_programs(public_list, chosen)
    else:
        sheet = _sheet_for_people(public_list, chosen)

    response: HttpResponseBase
    if extension == "csv":
        chunks = csv_chunks(chain([sheet.header], sheet.rows))
        response = StreamingHttpResponse(chunks, CSV_TYPE, headers=headers)
    else:
        workbook = _open_workbook(sheet, public_list, chosen, for_pairing)
        response = FileResponse(workbook, content_type=XLSX_TYPE, headers=headers)
    name = file_name(_file_stem(public_list, chosen, for_pairing), extension)
    response["Content-Disposition"] = content_disposition_header(as_attachment=True, filename=name)
    return response


def _chosen_rows(public_list: PublicList, chosen: ListFilter) -> Iterator[ListRow]:
    """Yields the rows lazily, so that sending a stored workbook does not read the list."""
    yield from public_list.rows(public_list.select(chosen), chosen)


def _sheet_for_programs(public_list: PublicList, chosen: ListFilter) -> OutputSheet:
    """Returns the list with names and codes that are the same in every language."""
    header = [column.name for column in FILE_COLUMNS]
    rows = (
        [column.value(row) for column in FILE_COLUMNS] for row in _chosen_rows(public_list, chosen)
    )
    return OutputSheet(str(public_list.date), header, rows)


def _sheet_for_people(public_list: PublicList, chosen: ListFilter) -> OutputSheet:
    """Returns the list with headings and words in the reader's language."""
    # Translated here once, and not for each row.
    words_by_column = [
        {code: str(word) for code, word in column.words.items()} for column in FILE_COLUMNS
    ]

    def in_words(row: ListRow) -> SheetRow:
        cells = []
        for column, words in zip(FILE_COLUMNS, words_by_column, strict=True):
            value = column.value(row)
            cells.append(str(value) if isinstance(value, date) else words.get(value, value))
        return cells

    return OutputSheet(
        name=str(public_list.date),
        header=[column.heading for column in FILE_COLUMNS],
        rows=map(in_words, _chosen_rows(public_list, chosen)),
        widths=[column.width for column in FILE_COLUMNS],
    )


def _pairing_sheet(public_list: PublicList, chosen: ListFilter) -> OutputSheet:
    rated = _chosen_rows(public_list, chosen.with_view(chosen.view or "ranking"))
    rows = (swiss_manager_row(row.player, row.rating) for row in rated)
    return OutputSheet(str(public_list.date), COLUMNS, rows)


def _open_workbook(
    sheet: OutputSheet, public_list: PublicList, chosen: ListFilter, for_pairing: bool
) -> IO[bytes]:
    source = public_list.source
    # An edit, a merge or a birthday can mask or unmask a name. The edition would cover those,
    # but it also moves with every event.
    last_correction = Correction.objects.order_by("-pk").values_list("pk", "at").first()
    names_stamp = _digest(source.register_stamp, last_correction, timezone.localdate())
    key = _digest(
        source.revision.pk,
        source.revision.issued_at,
        source.ceilings,
        source.ceilings_before,
        chosen,
        for_pairing,
        get_language(),
    )
    return open_stored(names_stamp, key, lambda target: write_xlsx(target, [sheet]))


def _digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:24]


def _file_stem(public_list: PublicList, chosen: ListFilter, for_pairing: bool) -> str:
    parts = [public_list.system, str(public_list.date)]
    if public_list.revision.number > 1:
        parts.append(f"r{public_list.revision.number}")
    if for_pairing:
        parts.append("swiss-manager")
    parts += [choice for choice in chosen if choice]
    return "-".join(parts)
