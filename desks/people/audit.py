"""The page on which an officer searches the audit log."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.audit import search_log
from desks.people.audit_details import describe_details, heading_of
from desks.people.forms import AuditFilterForm
from desks.people.shared import page_of


@officer_page
def audit_log(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = AuditFilterForm(actor, request.GET)
    form.full_clean()  # A field with an error is shown as such, and does not filter.
    chosen = form.cleaned_data
    entries = search_log(actor, chosen.get("q", ""))
    if chosen.get("system"):
        entries = entries.filter(system=chosen["system"])
    if chosen.get("since"):
        entries = entries.filter(at__date__gte=chosen["since"])
    if chosen.get("until"):
        entries = entries.filter(at__date__lte=chosen["until"])
    page = page_of(request, entries)
    for entry in page:
        entry.heading = heading_of(entry)
        entry.described = describe_details(entry.details, chosen.get("q", ""))
    return render(request, "accounts/audit.html", {"form": form, "page": page})
