"""The desk's first page: the tournaments that need work, and those already sent."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import desk_page
from accounts.actors import Actor
from tournaments.access import sections_for
from tournaments.models import Section, Submission

State = Section.State
TOURNAMENTS_PER_PAGE = 25
MOST_URGENT_FIRST = [
    State.RETURNED,
    State.DRAFT,
    State.ANNOUNCED,
    State.SUBMITTED,
    State.APPROVED,
    State.WITHDRAWN,
]


class TournamentRow(NamedTuple):
    sections: list[Section]

    @property
    def most_urgent(self) -> Section:
        """The section whose state and deadline the row shows."""
        return min(
            self.sections,
            key=lambda each: (MOST_URGENT_FIRST.index(State(each.state)), not each.due),
        )

    @property
    def systems(self) -> list[str]:
        return sorted({section.system for section in self.sections})

    @property
    def group_count(self) -> int:
        return len({section.position for section in self.sections})


@desk_page
def home(request: HttpRequest, actor: Actor) -> HttpResponse:
    drafts = Submission.objects.filter(section=OuterRef("pk"), submitted_at=None)
    own = sections_for(actor).filter(arbiter=actor.user)
    sections = own.annotate(has_draft=Exists(drafts))
    needs_work = Q(state__in=[State.ANNOUNCED, State.DRAFT, State.RETURNED])
    needs_work |= Q(state=State.SUBMITTED, has_draft=True)
    unfinished = sorted(set(sections.filter(needs_work).values_list("tournament", flat=True)))
    sent = own.exclude(tournament__in=unfinished).values("tournament").annotate(last=Max("end"))
    latest_first = sent.order_by("-last", "-tournament")
    page = Paginator(latest_first, TOURNAMENTS_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "to_do": sorted(_rows(sections, unfinished), key=_returned_then_oldest),
        "sent": _rows(sections, [each["tournament"] for each in page]),
        "page": page,
    }
    return render(request, "arbiter/home.html", context)


def _rows(sections: QuerySet[Section], tournament_ids: Sequence[int]) -> list[TournamentRow]:
    by_tournament = defaultdict(list)
    for section in sections.filter(tournament__in=tournament_ids).order_by("position", "system"):
        by_tournament[section.tournament_id].append(section)
    return [TournamentRow(by_tournament[pk]) for pk in tournament_ids if pk in by_tournament]


def _returned_then_oldest(row: TournamentRow) -> tuple[bool, date]:
    section = row.most_urgent
    return section.state != State.RETURNED, section.end or date.min
