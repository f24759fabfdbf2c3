"""The desk's first page: the reports that need work, and those already sent."""

from datetime import date

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import desk_page
from accounts.actors import Actor
from tournaments.access import sections_for
from tournaments.models import Section, Submission

State = Section.State
EVENTS_PER_PAGE = 25


@desk_page
def home(request: HttpRequest, actor: Actor) -> HttpResponse:
    drafts = Submission.objects.filter(section=OuterRef("pk"), submitted_at=None)
    events = sections_for(actor).filter(arbiter=actor.user).annotate(has_draft=Exists(drafts))
    needs_work = Q(state__in=[State.ANNOUNCED, State.DRAFT, State.RETURNED])
    needs_work |= Q(state=State.SUBMITTED, has_draft=True)
    # Returned reports come first, then the oldest.
    to_do = sorted(
        events.filter(needs_work),
        key=lambda event: (event.state != State.RETURNED, event.end or date.min),
    )
    sent = events.exclude(needs_work).order_by("-end", "-pk")
    page = Paginator(sent, EVENTS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "arbiter/home.html", {"to_do": to_do, "page": page})
