"""Each system's page: its issued lists, holding the next one, and the accepted programs."""

from datetime import date

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.jobs.starting import start_job
from accounts.jobs.store import JobFile, new_job_file
from accounts.models import AuditEntry, Authority, Permission
from common.findings import Refusal, text
from common.spreadsheets.writing import csv_chunks, file_name
from desks.jobs import follow, send_file
from desks.officer.lookups import get_rulebook
from publication.issuing import hold_list, release_list
from publication.office_copy import office_copy_rows
from publication.schedule import start_catch_up, status_of
from publication.sign_off import awaiting_sign_off
from ratings.approval.programs import accepted_programs, set_accepted_programs
from ratings.models import RatingList, Revision
from ratings.storage.lists import find_revision
from tournaments.access import systems_of
from tournaments.powers import obstacle_in_system

PAGE_SIZE = 12


@officer_page
def all_systems(request: HttpRequest, actor: Actor) -> HttpResponse:
    rows = [
        {"system": system, "status": status_of(system), "revision": find_revision(system)}
        for system in systems_of(actor)
    ]
    context = {"rows": rows, "is_national": actor.is_national and actor.holds(Permission.APPROVAL)}
    return render(request, "officer/lists/systems.html", context)


@officer_page
def system_page(request: HttpRequest, actor: Actor, system: str) -> HttpResponse:
    rulebook = get_rulebook(actor, system, actor.authority_path)
    refusal = None
    if request.method == "POST":
        try:
            if "release" in request.POST:
                return _release(request, actor, system)
            message = _handle_button(actor, system, request.POST)
        except Refusal as cause:
            refusal = cause
        else:
            messages.success(request, message)
            return redirect("officer:system", system)
    status = status_of(system)
    lists = RatingList.objects.filter(system=system).order_by("-date")
    page = Paginator(lists, PAGE_SIZE).get_page(request.GET.get("page"))
    is_due = status.next_date is not None and status.next_date <= timezone.localdate()
    context = {
        "system": system,
        "rulebook": rulebook,
        "status": status,
        "hold": _latest_hold(system) if status.held else None,
        "is_catching_up": status.live and is_due and not status.held,
        "is_national": actor.is_national and actor.holds(Permission.APPROVAL),
        "may_approve": obstacle_in_system(actor, system) is None,
        "page": page,
        "revisions": _latest_revisions(list(page)),
        "unsigned": awaiting_sign_off(system, Authority.objects.get(path=actor.authority_path)),
        "programs": request.POST.get("programs", "\n".join(accepted_programs(system))),
        "reason": request.POST.get("reason", ""),
        "refusal": refusal,
    }
    return render(request, "officer/lists/system.html", context)


def _release(request: HttpRequest, actor: Actor, system: str) -> HttpResponse:
    release_list(actor, system)
    message = text("Released. A list that is due is issued now.")
    return follow(request, start_catch_up(actor, system, message))


def _handle_button(actor: Actor, system: str, data: QueryDict) -> str:
    """Does what the pressed button asks, and returns what to tell the officer."""
    if "hold" in data:
        hold_list(actor, system, data.get("reason", ""))
        return _("No list of this system will be issued until it is released.")
    if "programs" in data:
        set_accepted_programs(actor, system, str(data["programs"]).splitlines())
        return _("The accepted pairing programs are saved.")
    raise Http404


def _latest_hold(system: str) -> AuditEntry | None:
    return AuditEntry.objects.filter(subject=f"system:{system}", action="hold-list").last()


def _latest_revisions(lists: list[RatingList]) -> list[Revision]:
    """Returns the latest revision of each list, the newest list first."""
    revisions = (
        Revision.objects.filter(rating_list__in=lists)
        .select_related("rating_list")
        .defer("counts")
        .order_by("-rating_list__date", "layer")
    )
    latest = {revision.rating_list: revision for revision in revisions}
    return list(latest.values())


@officer_page
def download_office_copy(
    request: HttpRequest, actor: Actor, system: str, day: date
) -> HttpResponseBase:
    """Sends a list as CSV, to the national office only.

    It has every child's name and every unsigned figure in the country.
    """
    get_rulebook(actor, system)
    actor.require(Permission.APPROVAL, system)
    revision = find_revision(system, day)
    if not revision:
        raise Http404
    name = file_name(f"{system}-{day}-r{revision.number}-office", "csv")
    job = start_job(
        actor,
        _write_office_copy,
        revision.pk,
        name,
        title=text("Making the office copy"),
        back=reverse("officer:system", args=[system]),
        safe_to_repeat=True,
    )
    return send_file(job)


def _write_office_copy(actor: Actor, revision_id: int, name: str) -> JobFile:
    rows = office_copy_rows(Revision.objects.get(pk=revision_id))
    file = new_job_file(name)
    with file.path.open("w", encoding="utf-8", newline="") as target:
        target.writelines(csv_chunks(rows))
    return file
