"""Downloading a report as a file, and the blank template."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts.access import desk_page
from accounts.actors import Actor
from common.findings import Refusal, errors_in, text
from common.spreadsheets.writing import CSV_TYPE, XLSX_TYPE, file_name
from desks.arbiter.pages import open_event
from desks.arbiter.paperwork.calculation_sheet import calculation_sheet
from desks.arbiter.preview import SubmissionPreview, preview_of
from desks.refusals import refusal_as_message
from tournaments.formats.fmjd.writing import write_fmjd
from tournaments.formats.game_list.template import write_template
from tournaments.formats.trf.writing import write_trf
from tournaments.report import Report
from tournaments.validation.contradictions import check_report


class ReportWriter(NamedTuple):
    write: Callable[[Report], bytes]
    extension: str
    content_type: str


WRITERS = {
    "trf": ReportWriter(write_trf, "trf", "application/octet-stream"),
    "fmjd": ReportWriter(write_fmjd, "csv", CSV_TYPE),
    "template": ReportWriter(write_template, "xlsx", XLSX_TYPE),
}


@desk_page
def blank_template(request: HttpRequest, actor: Actor) -> HttpResponse:
    return _download(write_template(), file_name(_("Results template"), "xlsx"), XLSX_TYPE)


@desk_page
def export_report(request: HttpRequest, actor: Actor, pk: int, kind: str) -> HttpResponse:
    """Downloads the calculation sheet, or the report in one of the formats of `WRITERS`."""
    opened = open_event(actor, pk)
    if kind != "sheet" and kind not in WRITERS:
        raise Http404
    preview = preview_of(actor, opened.requested_version(request))
    report = preview.submission.report
    title = report.name or str(pk)
    with refusal_as_message(request):
        if kind == "sheet":
            name = file_name(f"{title} {_('Rating calculation sheet')}", "xlsx")
            return _download(calculation_sheet(preview), name, XLSX_TYPE)
        errors = errors_in(check_report(report))
        if errors and kind != "template":  # The template is a way to fix them.
            raise Refusal(text("Fix the report's errors before exporting it."), errors)
        writer = WRITERS[kind]
        content = writer.write(_with_register_facts(preview))
        return _download(content, file_name(title, writer.extension), writer.content_type)
    return redirect("arbiter:event", pk)


def _with_register_facts(preview: SubmissionPreview) -> Report:
    """Returns the report with the register's facts and the office's ratings in place of the file's.

    A birth date is cut to its year.
    """
    rulebook = preview.submission.section.traits
    ratings = preview.ratings
    entrants = []
    for no, identity in preview.identities.items():
        in_file = identity.entrant
        person = identity.person
        # A TRF's column for FIDE's ID may hold the register's number instead.
        fide_id_in_file = None if in_file.fide_id == person.number else in_file.fide_id
        entrant = msgspec.structs.replace(
            in_file,
            name=person.name,
            id=person.number or None,
            sex=person.sex or None,
            birth_date=str(person.birth_year) if person.birth_year else None,
            rating=ratings.get(no, in_file.rating),
            fide_id=person.fide_id or fide_id_in_file,
            fmjd_id=person.fmjd_id or in_file.fmjd_id,
            fmjd=getattr(person, rulebook.outside_rating) if rulebook.takes_fmjd_ratings else None,
            guest=identity.kind == "guest",
        )
        entrants.append(entrant)
    return msgspec.structs.replace(preview.submission.report, players=entrants)


def _download(content: bytes, name: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name) or ""
    headers = {"Content-Disposition": disposition}
    return HttpResponse(content, content_type=content_type, headers=headers)
