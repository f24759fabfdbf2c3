"""Setting a system live, after a look at the lists that this would issue at once."""

from datetime import date

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import officer_page
from accounts.actors import Actor
from common.findings import Refusal
from common.tasks.app import queue
from desks.officer.lists.entry_rows import paginate_entries
from desks.officer.lookups import get_rulebook
from publication.issuing import set_live
from publication.next_list import forecast_due_lists
from publication.schedule import status_of
from publication.tasks import do_what_is_due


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
            queue(do_what_is_due)
            message = _("The system is live. Its lists are now issued on their dates.")
            messages.success(request, message)
            return redirect("officer:system", system)
    due_lists = forecast_due_lists(system)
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


def _parse_dates(seen: str) -> list[date]:
    """Returns the dates of the lists that the officer was shown."""
    try:
        return [date.fromisoformat(word) for word in seen.split()]
    except ValueError:
        return [date.min]  # No list has this date, so the officer is asked to look again.
