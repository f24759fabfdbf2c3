"""The national office's check of past decisions against rules G20."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import officer_page
from accounts.actors import Actor
from publication.past_decisions import decisions_beyond_powers

PAGE_SIZE = 50


@officer_page
def past_decisions_page(request: HttpRequest, actor: Actor) -> HttpResponse:
    page = Paginator(decisions_beyond_powers(actor), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "officer/review/past_decisions.html", {"page": page})
