"""A preview of the next list, as things stand."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy

from accounts.access import officer_page
from accounts.actors import Actor
from common.findings import text
from desks.jobs import job_for_page, office_stamp, progress_page
from desks.officer.lists.entry_rows import paginate_entries
from desks.officer.lookups import get_rulebook
from players.models import Player
from publication.next_list import BIG_MOVE, Entries, NextList, calculate_next_list
from publication.schedule import status_of
from tournaments.models import Section

# The tabs, by the field of `NextList` that each one shows.
TAB_TITLES = {
    "newcomers": gettext_lazy("Newcomers"),
    "removed": gettext_lazy("Removals"),
    "inactive": gettext_lazy("Newly inactive"),
    "movers": gettext_lazy("Big movers"),
}


class NextListTab(NamedTuple):
    name: str
    title: Promise
    entries: Entries


@officer_page
def next_list_page(request: HttpRequest, actor: Actor, system: str) -> HttpResponse:
    rulebook = get_rulebook(actor, system)
    job = job_for_page(
        request,
        actor,
        _calculate,
        system,
        office_stamp(),
        title=text("Working out the next list"),
        back=reverse("officer:system", args=[system]),
    )
    if not job.is_done:
        return progress_page(job)
    next_list = job.result()
    context: dict[str, object] = {
        "system": system,
        "next_list": next_list,
        "status": status_of(system),
        "big_move": BIG_MOVE,
    }
    if next_list:
        tabs = [
            NextListTab(name, title, getattr(next_list, name)) for name, title in TAB_TITLES.items()
        ]
        open_tab = _choose_tab(tabs, request.GET.get("part", ""))
        context["tabs"] = tabs
        context["open_tab"] = open_tab
        context["rescues"] = _rescues_of(next_list)
        context |= paginate_entries(request, rulebook, {next_list.date: open_tab.entries})
    return render(request, "officer/lists/next_list.html", context)


def _calculate(actor: Actor, system: str, stamp: str) -> NextList | None:
    return calculate_next_list(system)


def _choose_tab(tabs: list[NextListTab], name: str) -> NextListTab:
    """Returns the tab with this name, or else the first that has entries, or else the first."""
    named = [tab for tab in tabs if tab.name == name]
    filled = [tab for tab in tabs if tab.entries]
    return (named or filled or tabs)[0]


def _rescues_of(next_list: NextList) -> dict[Section, list[Player]]:
    """Returns the players whom each unapproved report would save from lapsing."""
    all_ids: set[int] = set()
    for _section, player_ids in next_list.rescues:
        all_ids.update(player_ids)
    players = Player.objects.in_bulk(all_ids)
    return {
        section: [players[pk] for pk in player_ids] for section, player_ids in next_list.rescues
    }
