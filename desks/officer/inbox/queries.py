"""Answering a player's query, and listing those that are answered."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access import officer_page
from accounts.actors import Actor
from common.findings import Refusal
from players.privacy.disclosure import seen_by
from publication.models import Query
from publication.queries import answer_query, answered_queries

PAGE_SIZE = 50


class QueryAnswerForm(forms.Form):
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
def query_page(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    queries = Query.objects.select_related("player__home", "section", "authority")
    query = get_object_or_404(queries, pk=pk)
    actor.require_officer(query.system or None, query.authority.path)
    form = QueryAnswerForm(request.POST or None)
    refusal = None
    if form.is_valid():
        try:
            answer_query(actor, query, **form.cleaned_data)
        except Refusal as cause:
            refusal = cause
        else:
            message = _("Query %(reference)s is answered.") % {"reference": query.reference}
            messages.success(request, message)
            return redirect("officer:inbox")
    player = seen_by(actor, query.player)
    context = {"query": query, "player": player, "form": form, "refusal": refusal}
    return render(request, "officer/inbox/query.html", context)


@officer_page
def answered_queries_page(request: HttpRequest, actor: Actor) -> HttpResponse:
    page = Paginator(answered_queries(actor), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "officer/inbox/answered_queries.html", {"page": page})
