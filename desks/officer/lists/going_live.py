"""Setting a system live, after a look at the lists that this would issue at once."""

from datetime import date

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts.access import officer_page
from accounts.actors import Actor
from common.findings import Refusal, text
from desks.jobs import follow, job_for_page, office_stamp, progress_page
from desks.officer.lists.entry_rows import paginate_entries
from desks.officer.lookups import get_rulebook
from publication.issuing import set_live
from publication.next_list import ListForecast, forecast_due_lists
from publication.schedule import start_catch_up, status_of


@officer_page
def go_live(request: HttpRequest, actor: Actor, system: str) -> HttpResponse:
    rulebook = get_rulebook(actor, system)
    refusal = None
    if request.method == "POST":
        try:
            set_live(actor, system, _parse_dates(request.POST.get("seen", "")))
        except Refusal as cause:
            refusal = cause
        else:
            message = text("The system is live. Its lists are now issued on their dates.")
            return follow(request, start_catch_up(actor, system, message))
    job = job_for_page(
        request,
        actor,
        _forecast,
        system,
        office_stamp(),
        title=text("Working out the lists that are due"),
        back=reverse("officer:system", args=[system]),
    )
    if not job.is_done:
        if refusal:
            messages.error(request, str(refusal))
        return progress_page(job)
    due_lists = job.result()
    removals = {due.date: due.removed for due in due_lists}
    context = {
        "system": system,
        "status": status_of(system),
        "lists": due_lists,
        "seen": " ".join(due.date.isoformat() for due in due_lists),
        "refusal": refusal,
        **paginate_entries(request, rulebook, removals),
    }
    return render(request, "officer/lists/go_live.html", context)


def _forecast(actor: Actor, system: str, stamp: str) -> list[ListForecast]:
    return forecast_due_lists(system)


def _parse_dates(seen: str) -> list[date]:
    """Returns the dates of the lists that the officer was shown."""
    try:
        return [date.fromisoformat(word) for word in seen.split()]
    except ValueError:
        return [date.min]  # No list has this date, so the officer is asked to look again.
