"""Lists that have not been issued: those that going live would issue, and the running draft of the next."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access import officer_page
from accounts.actors import Actor
from common.findings import Refusal
from common.tasks.app import queue
from desks.officer.access import rulebook_for
from players.models import Player
from publication.issuing import set_live
from publication.next_list import BIG_MOVE, Entries, draft_list, forecast
from publication.schedule import status_of
from publication.tasks import do_what_is_due
from rating_engine.rulebook import Rulebook
from rating_engine.values import PlayerEntry
from ratings.explanations.steps import reason

PAGE_SIZE = 100
PARTS = {
    "newcomers": gettext_lazy("Newcomers"),
    "removed": gettext_lazy("Removals"),
    "inactive": gettext_lazy("Newly inactive"),
    "movers": gettext_lazy("Big movers"),
}


class Line(NamedTuple):
    date: date
    player: Player
    entry: PlayerEntry
    reason: str

    @property
    def movement(self) -> int | None:
        return (
            self.entry.rating - self.entry.previous
            if self.entry.rating and self.entry.previous
            else None
        )


def _paged(
    request: HttpRequest, rulebook: Rulebook, lists: Sequence[tuple[date, Entries]]
) -> dict[str, object]:
    rows = [(day, player, entry) for day, entries in lists for player, entry in entries.items()]
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    players = Player.objects.select_related("home").in_bulk(
        [player for _day, player, _entry in page]
    )
    lines = [
        Line(day, players[player], entry, reason(rulebook, entry.rule))
        for day, player, entry in page
    ]
    return {"page": page, "lines": lines}


@officer_page
def go_live(request: HttpRequest, actor: Actor, system: str) -> HttpResponse:
    rulebook, refusal = rulebook_for(actor, system), None
    if request.method == "POST":
        try:
            set_live(actor, system, _dates_in(request.POST.get("seen", "")))
        except Refusal as cause:
            refusal = cause
        else:
            queue(do_what_is_due)
            messages.success(
                request, _("The system is live. Its lists are now issued on their dates.")
            )
            return redirect("officer:system", system)
    lists = forecast(system)
    context = {
        "system": system,
        "status": status_of(system),
        "lists": lists,
        "seen": " ".join(each.date.isoformat() for each in lists),
        "refusal": refusal,
    }
    removals = _paged(request, rulebook, [(each.date, each.removed) for each in lists])
    return render(request, "officer/go_live.html", context | removals)


def _dates_in(seen: str) -> list[date]:
    try:
        return [date.fromisoformat(each) for each in seen.split()]
    except ValueError:
        return [date.min]  # No list has it, so the officer is asked to look again.


@officer_page
def draft(request: HttpRequest, actor: Actor, system: str) -> HttpResponse:
    rulebook = rulebook_for(actor, system)
    coming = draft_list(system)
    context: dict[str, object] = {
        "system": system,
        "draft": coming,
        "status": status_of(system),
        "big_move": BIG_MOVE,
    }
    if coming:
        parts = {name: getattr(coming, name) for name in PARTS}
        chosen = request.GET.get("part", "")
        chosen = (
            chosen
            if chosen in parts
            else next((name for name in parts if parts[name]), "newcomers")
        )
        saved = Player.objects.in_bulk(
            {player for _event, players in coming.rescues for player in players}
        )
        context |= {
            "parts": [(name, title, len(parts[name])) for name, title in PARTS.items()],
            "chosen": chosen,
            "rescues": [
                (event, [saved[player] for player in players]) for event, players in coming.rescues
            ],
        }
        context |= _paged(request, rulebook, [(coming.date, parts[chosen])])
    return render(request, "officer/draft.html", context)
