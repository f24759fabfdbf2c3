"""The inbox, and the small jobs that are done straight from it."""

from django import forms
from django.contrib import messages
from django.core.cache import caches
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.access import officer_page
from accounts.actors import Actor
from common.findings import Refusal
from desks.officer.access import event_for
from desks.officer.trays import TRAYS, glimpse_of
from players.consent import count_masked
from players.edition import public_stamp
from publication.models import Query
from publication.queries import answer_query
from publication.schedule import status_of
from tournaments.access import systems_of
from tournaments.submissions.submitting import record_fee

PAGE_SIZE = 50


@officer_page
def inbox(request: HttpRequest, actor: Actor) -> HttpResponse:
    statuses = {system: status_of(system) for system in systems_of(actor)}
    glimpses = [glimpse_of(tray, actor) for tray in TRAYS.values()]
    context = {
        "glimpses": glimpses,
        "is_clear": not any(glimpse.items for glimpse in glimpses),
        "statuses": statuses,
        "is_new": not any(status.next_date or status.live for status in statuses.values()),
        "is_national": not actor.authority_path,
    }
    return render(request, "officer/inbox.html", context)


@officer_page
def tray(request: HttpRequest, actor: Actor, slug: str) -> HttpResponse:
    if slug not in TRAYS:
        raise Http404
    page = Paginator(TRAYS[slug].find(actor), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "officer/tray.html", {"tray": TRAYS[slug], "page": page})


@officer_page
def masked(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Counting reads the whole register, so the inbox asks for it afterwards, and it is kept until that changes."""
    key = f"masked:{public_stamp()}:{actor.authority_path.encode().hex()}"
    count = caches["pages"].get_or_set(key, lambda: count_masked(actor))
    return render(request, "officer/_masked.html", {"count": count})


@officer_page
@require_POST
def fee(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    tournament = event_for(actor, pk)
    record_fee(actor, tournament)
    messages.success(
        request, _("The fee for %(event)s is recorded as paid.") % {"event": tournament.name}
    )
    return redirect("officer:inbox")


class AnswerForm(forms.Form):
    outcome = forms.ChoiceField(
        label=gettext_lazy("Outcome"), choices=Query.Outcome.choices, widget=forms.RadioSelect
    )
    answer = forms.CharField(
        label=gettext_lazy("Your answer"),
        help_text=gettext_lazy(
            "The sender reads this. Leave out children's names and other private details."
        ),
        max_length=2000,
        widget=forms.Textarea({"rows": 5}),
    )


@officer_page
def query(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    asked = get_object_or_404(
        Query.objects.select_related("player", "tournament", "authority"), pk=pk
    )
    actor.require_officer(asked.system or None, asked.authority.path)
    form, refusal = AnswerForm(request.POST or None), None
    if form.is_valid():
        try:
            answer_query(actor, asked, **form.cleaned_data)
        except Refusal as cause:
            refusal = cause
        else:
            messages.success(
                request, _("Query %(reference)s is answered.") % {"reference": asked.reference}
            )
            return redirect("officer:inbox")
    return render(request, "officer/query.html", {"query": asked, "form": form, "refusal": refusal})
