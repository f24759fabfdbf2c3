"""The reply that hands a desk's user a workbook."""

from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from common.spreadsheets.writing import XLSX_TYPE, OutputSheet, file_name, xlsx_bytes


def workbook_reply(sheets: Iterable[OutputSheet], title: object) -> HttpResponse:
    disposition = content_disposition_header(True, file_name(title, "xlsx")) or ""
    headers = {"Content-Disposition": disposition}
    return HttpResponse(xlsx_bytes(sheets), content_type=XLSX_TYPE, headers=headers)
