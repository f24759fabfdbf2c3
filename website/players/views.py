"""A player's page."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from common.macros import draw_macro
from players.privacy.public import PublicPlayer
from rating_engine import RULEBOOKS
from rating_engine.outlook import Outlook
from ratings.explanations import explain_outlook
from ratings.outlooks import is_soon
from ratings.systems import shared_calendar
from website.caching import public_page
from website.errata import ErratumLink, errata_of_players
from website.layouts import PLAYERS_LAYOUT
from website.players.chart import history_chart
from website.players.past import PublicPast, public_pasts
from website.players.public_career import (
    RECENT_EVENTS,
    RECENT_LISTS,
    PublicCareer,
    current_rank,
    find_player,
    public_careers,
)

NO_PROSPECTS = {"expected": None, "next_working": None, "advice": (), "lapses_soon": False}


def player_or_404(number: str) -> PublicPlayer:
    found = find_player(number)
    if found is None:
        raise Http404
    return found


@public_page
def player(request: HttpRequest, number: str) -> HttpResponse:
    found = find_player(number)
    if found is None:
        return render(request, "site/no_player.html", {"query": number}, status=404)
    if found.number != number:
        return redirect("site:player", found.number)  # Not permanent: a merge can be undone.
    context = player_context(found, brief="all" not in request.GET)
    content = draw_macro("site/player.jinja", "page", **context)
    return PLAYERS_LAYOUT.page(request, f"{found.name} ({found.number})", content)


def player_context(found: PublicPlayer, brief: bool = False) -> dict[str, Any]:
    """Returns what a player's page shows. A `brief` one fetches its earlier rows when asked."""
    lists = [each for system in RULEBOOKS for each in shared_calendar(system).lists]
    errata = errata_of_players([found.id], lists)
    careers = {career.system: career for career in public_careers(found, brief=brief)}
    pasts = public_pasts(found.id, careers.values())
    for system in pasts:  # The past record may be all that the player has there.
        careers.setdefault(system, PublicCareer(system, current=None, entries=[], events=[]))
    panels = [
        _panel(found, careers[system], pasts.get(system), errata)
        for system in RULEBOOKS
        if system in careers
    ]
    return {"player": found, "panels": panels, "errata": errata, "brief": brief}


def _panel(
    found: PublicPlayer, career: PublicCareer, past: PublicPast | None, errata: list[ErratumLink]
) -> dict[str, Any]:
    """Returns what the page shows of one system."""
    older = {entry.date: entry.rating for entry in reversed(past.entries)} if past else {}
    history = {entry.date: entry.rating for entry in reversed(career.entries)}
    chart = history_chart(older | history, past_days=older)
    panel: dict[str, Any] = {
        "career": career,
        "past": past,
        "rank": current_rank(found, career),
        "chart": chart,
        "recent_events": career.events[:RECENT_EVENTS],
        "recent_entries": career.entries[:RECENT_LISTS],
        "start_numbers": {appearance.event.id: appearance.no for appearance in career.events},
    }
    panel["errata"] = [erratum for erratum in errata if erratum.system == career.system]
    panel["revised_dates"] = {erratum.date for erratum in panel["errata"]}
    return panel | (_prospects(career, career.outlook) if career.outlook else NO_PROSPECTS)


def _prospects(career: PublicCareer, outlook: Outlook) -> dict[str, Any]:
    """Returns what to say of the next list: nothing, unless it will show something new."""
    current = career.current
    expected = outlook.expected
    working = career.outlook_working
    is_unchanged = current and (expected.status, expected.rating) == (
        current.status,
        current.rating,
    )
    is_news = career.pending or not is_unchanged
    figure_says_it_all = expected.rating is not None and not expected.rule
    return {
        "expected": expected.rating if is_news else None,
        "next_working": working if is_news and working and working.steps else None,
        "advice": explain_outlook(
            outlook,
            withheld=figure_says_it_all or not is_news,
            is_removed=career.removal is not None,
        ),
        "lapses_soon": is_soon(outlook.lapse),
    }
