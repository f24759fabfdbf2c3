"""An event's paperwork: what is printed, downloaded or attached."""

import msgspec
from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.access import desk_page
from accounts.actors import Actor
from common.findings import Refusal, errors_in, text
from common.spreadsheets.reading import MEGABYTE
from common.spreadsheets.writing import CSV_TYPE, XLSX_TYPE, file_name
from desks.arbiter.pages import attachment, open_event
from desks.arbiter.paperwork.calculation_sheet import calculation_sheet
from desks.arbiter.preview import Preview, preview_of
from desks.refusals import refusal_as_message
from tournaments.display.crosstable import crosstable_of
from tournaments.display.rating_changes import change_rows
from tournaments.entrants.identities import takes_fmjd_ratings
from tournaments.formats.fmjd.writing import write_fmjd
from tournaments.formats.game_list.template import write_template
from tournaments.formats.trf.writing import write_trf
from tournaments.report import Report, ReportEntrant
from tournaments.submissions.announcing import attach_rules
from tournaments.submissions.drafts import OriginalFile
from tournaments.submissions.uploads import Upload
from tournaments.validation.contradictions import check_report

MAX_RULES_MEGABYTES = 10
OPAQUE = "application/octet-stream"
EXPORTS = {
    "trf": (write_trf, "trf", OPAQUE),
    "fmjd": (write_fmjd, "csv", CSV_TYPE),
    "template": (write_template, "xlsx", XLSX_TYPE),
}


@desk_page
def blank_template(request: HttpRequest, actor: Actor) -> HttpResponse:
    return attachment(write_template(), file_name(_("Results template"), "xlsx"), XLSX_TYPE)


@desk_page
def paper(request: HttpRequest, actor: Actor, pk: int, kind: str) -> HttpResponse:
    opened = open_event(actor, pk)
    if kind != "sheet" and kind not in EXPORTS:
        raise Http404
    preview = preview_of(opened.version(request))
    report = preview.submission.report
    with refusal_as_message(request):
        if kind == "sheet":
            name = file_name(f"{report.name or pk} {_('Rating calculation sheet')}", "xlsx")
            return attachment(calculation_sheet(preview), name, XLSX_TYPE)
        if kind != "template" and (errors := errors_in(check_report(report))):
            raise Refusal(text("Mend the report's errors before exporting it."), errors)
        write, extension, content_type = EXPORTS[kind]
        return attachment(
            write(as_settled(preview)), file_name(report.name or pk, extension), content_type
        )
    return redirect("arbiter:event", pk)


def as_settled(preview: Preview) -> Report:
    """The report with the register's facts and the office's ratings in place of the file's. Births are years only."""
    rulebook, ratings = preview.submission.tournament.rulebook, preview.ratings

    def settled(no: int) -> ReportEntrant:
        kind, entrant, person = preview.identities[no]
        return msgspec.structs.replace(
            entrant,
            name=person.name,
            id=person.number or None,
            sex=person.sex or None,
            birth_date=str(person.birth_year or "") or None,
            rating=ratings.get(no, entrant.rating),
            fide_id=person.fide_id or entrant.fide_id,
            fmjd_id=person.fmjd_id or entrant.fmjd_id,
            fmjd=getattr(person, rulebook.outside_rating) if takes_fmjd_ratings(rulebook) else None,
            guest=kind == "guest",
        )

    return msgspec.structs.replace(
        preview.submission.report, players=list(map(settled, preview.identities))
    )


@desk_page
def results_table(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    opened = open_event(actor, pk)
    preview = preview_of(opened.version(request))
    report = preview.submission.report
    firsts = {
        no
        for no, result in preview.results.items()
        if result.kept and result.first_rating is not None
    }
    names = {no: f"{name} ★" if no in firsts else name for no, name in preview.names.items()}
    return opened.render(
        request,
        "results",
        shown=preview.submission,
        has_firsts=bool(firsts),
        crosstable=crosstable_of(report, names, preview.ratings),
        changes=change_rows(report, preview.results, names),
    )


@desk_page
def fee_slip(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    opened = open_event(actor, pk)
    shown, rulebook = opened.version(request), opened.event.rulebook
    if not rulebook.fee_percent:
        raise Http404
    collected = shown.report.entry_fees
    return opened.render(
        request, "fee_slip", shown=shown, fee=None if collected is None else rulebook.fee(collected)
    )


@desk_page
def rules(request: HttpRequest, actor: Actor, pk: int) -> HttpResponseBase:
    event = open_event(actor, pk).event
    if request.method != "POST":
        return _stored_file(event.rules)
    with refusal_as_message(request):
        file = request.FILES.get("rules")
        if file is None or not 0 < (file.size or 0) <= MAX_RULES_MEGABYTES * MEGABYTE:
            raise Refusal(text("Choose a file of up to %(size)s MB.", size=MAX_RULES_MEGABYTES))
        attach_rules(actor, event, OriginalFile(file.name or "", file.read()))
        messages.success(request, _("The event's rules are attached."))
    return redirect("arbiter:event", pk)


@desk_page
def original(request: HttpRequest, actor: Actor, pk: int, digest: str) -> HttpResponseBase:
    versions = open_event(actor, pk).event.submissions.only("tournament", "originals_json")
    return _stored_file(
        next((each for one in versions for each in one.originals if each.digest == digest), None)
    )


def _stored_file(upload: Upload | None) -> FileResponse:
    """Always as a download of no known type, so that an uploaded page can never run as ours."""
    if upload is None or not upload.path.exists():
        raise Http404
    return FileResponse(
        upload.path.open("rb"), as_attachment=True, filename=upload.name, content_type=OPAQUE
    )
