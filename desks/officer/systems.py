"""Each system's calendar: going live, holding a list, the accepted programs, and the lists that have been issued."""

from datetime import date

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.models import AuditEntry, Authority
from common.findings import Refusal
from common.spreadsheets.writing import CSV_TYPE, csv_chunks, file_name
from common.tasks.app import queue
from desks.officer.access import rulebook_for
from publication.issuing import hold_list, release_list
from publication.office_copy import office_rows
from publication.schedule import status_of
from publication.sign_off import awaiting_sign_off
from publication.tasks import do_what_is_due
from ratings.approval.programs import accepted_programs, set_accepted_programs
from ratings.models import RatingList, Revision
from ratings.storage.lists import find_revision
from tournaments.access import systems_of

LISTS_A_PAGE = 12


@officer_page
def systems(request: HttpRequest, actor: Actor) -> HttpResponse:
    rows = [(system, status_of(system), find_revision(system)) for system in systems_of(actor)]
    return render(
        request, "officer/systems.html", {"rows": rows, "is_national": not actor.authority_path}
    )


@officer_page
def system(request: HttpRequest, actor: Actor, system: str) -> HttpResponse:
    rulebook, refusal = rulebook_for(actor, system, actor.authority_path), None
    if request.method == "POST":
        try:
            messages.success(request, _switch(actor, system, request.POST))
            return redirect("officer:system", system)
        except Refusal as cause:
            refusal = cause
    status = status_of(system)
    lists = RatingList.objects.filter(system=system).order_by("-date")
    page = Paginator(lists, LISTS_A_PAGE).get_page(request.GET.get("page"))
    is_due = status.next_date is not None and status.next_date <= timezone.localdate()
    context = {
        "system": system,
        "rulebook": rulebook,
        "status": status,
        "hold": status.held
        and AuditEntry.objects.filter(subject=f"system:{system}", action="hold-list").last(),
        "is_catching_up": status.live and is_due and not status.held,
        "is_national": not actor.authority_path,
        "page": page,
        "revisions": _latest_revisions(list(page)),
        "unsigned": awaiting_sign_off(system, Authority(path=actor.authority_path)),
        "programs": "\n".join(accepted_programs(system)),
        "refusal": refusal,
    }
    return render(request, "officer/system.html", context)


def _switch(actor: Actor, system: str, data: QueryDict) -> str:
    if "hold" in data:
        hold_list(actor, system, data.get("reason", ""))
        return _("No list of this system will be issued until it is released.")
    if "release" in data:
        release_list(actor, system)
        queue(do_what_is_due)
        return _("Released. A list that is due is issued now.")
    if "programs" in data:
        set_accepted_programs(actor, system, str(data["programs"]).splitlines())
        return _("The accepted pairing programs are saved.")
    raise Http404


def _latest_revisions(lists: list[RatingList]) -> list[Revision]:
    layers = (
        Revision.objects.filter(rating_list__in=lists).select_related("rating_list").defer("counts")
    )
    return list(
        {each.rating_list: each for each in layers.order_by("-rating_list__date", "layer")}.values()
    )


@officer_page
def download(request: HttpRequest, actor: Actor, system: str, day: date) -> StreamingHttpResponse:
    """It has every child's name and every unsigned figure in the country, so it is the national office's alone."""
    rulebook_for(actor, system)
    if not (revision := find_revision(system, day)):
        raise Http404
    name = file_name(f"{system}-{day}-r{revision.number}-office", "csv")
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return StreamingHttpResponse(
        csv_chunks(office_rows(revision)), content_type=CSV_TYPE, headers=headers
    )
