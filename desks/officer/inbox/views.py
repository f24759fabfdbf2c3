"""The inbox's pages."""

from django.contrib import messages
from django.core.cache import caches
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.models import Permission
from common.findings import Refusal
from desks.officer.inbox.folders import FOLDERS, summarise_folder
from desks.officer.lookups import get_section
from players.edition import public_stamp
from players.privacy.consent import count_masked
from publication.schedule import status_of
from tournaments.access import systems_of
from tournaments.submissions.submitting import record_fee

PAGE_SIZE = 50


@officer_page
def inbox(request: HttpRequest, actor: Actor) -> HttpResponse:
    statuses = {system: status_of(system) for system in systems_of(actor)}
    summaries = [summarise_folder(folder, actor) for folder in FOLDERS.values()]
    context = {
        "summaries": summaries,
        "is_empty": not any(summary.items for summary in summaries),
        "statuses": statuses,
        "is_new_office": not any(status.next_date or status.live for status in statuses.values()),
        "is_national": actor.is_national and actor.holds(Permission.APPROVAL),
        "keeps_register": actor.holds(Permission.REGISTER),
    }
    return render(request, "officer/inbox/inbox.html", context)


@officer_page
def folder_page(request: HttpRequest, actor: Actor, slug: str) -> HttpResponse:
    """Shows everything in one folder of the inbox."""
    if slug not in FOLDERS:
        raise Http404
    folder = FOLDERS[slug]
    page = Paginator(folder.find_items(actor), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "officer/inbox/folder.html", {"folder": folder, "page": page})


@officer_page
def masked_count(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Shows how many names are masked.

    Counting reads the whole register. So the inbox asks for the count once it has loaded, and the
    count is cached until the register changes.
    """
    key = f"masked:{public_stamp()}:{actor.authority_path.encode().hex()}"
    count = caches["pages"].get_or_set(key, lambda: count_masked(actor))
    return render(request, "officer/inbox/_masked_count.html", {"count": count})


@officer_page
@require_POST
def mark_fee_paid(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    section = get_section(actor, pk)
    paid = request.POST.get("fee") != "unpaid"
    try:
        record_fee(actor, section, paid=paid, seen=request.POST.get("outstanding"))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        if paid:
            message = _("The fee for %(event)s is recorded as paid.")
        else:
            message = _("The fee for %(event)s is recorded as unpaid.")
        messages.success(request, message % {"event": section.tournament.name})
    return redirect("officer:inbox")
