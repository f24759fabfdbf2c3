"""A player's page."""

from datetime import timedelta
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from players.privacy.public import PublicPlayer
from rating_engine import RULEBOOKS
from rating_engine.outlook import Outlook
from ratings.explanations import explain_outlook
from ratings.models import RatingList
from ratings.storage.lists import find_revision
from website.caching import public_page
from website.errata import ErratumLink, errata_of_players
from website.players.chart import history_chart
from website.players.past import PublicPast, public_pasts
from website.players.public_career import (
    PublicCareer,
    find_player,
    public_careers,
    rank_on,
)

SOON = timedelta(days=183)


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
    return render(request, "site/player.html", player_context(found))


def player_context(found: PublicPlayer) -> dict[str, Any]:
    """Returns what a player's page shows."""
    errata = errata_of_players([found.id], RatingList.objects.all())
    careers = {career.system: career for career in public_careers(found)}
    pasts = public_pasts(found.id, careers.values())
    for system in pasts:  # The past record may be all that the player has there.
        careers.setdefault(system, PublicCareer(system, current=None, entries=[], events=[]))
    panels = [
        _panel(found, careers[system], pasts.get(system), errata)
        for system in RULEBOOKS
        if system in careers
    ]
    return {"player": found, "panels": panels, "errata": errata}


def _panel(
    found: PublicPlayer, career: PublicCareer, past: PublicPast | None, errata: list[ErratumLink]
) -> dict[str, Any]:
    """Returns what the page shows of one system."""
    older = {entry.date: entry.rating for entry in reversed(past.entries)} if past else {}
    history = {entry.date: entry.rating for entry in reversed(career.entries)}
    chart = history_chart(older | history, past_days=older)
    panel: dict[str, Any] = {"career": career, "past": past, "rank": None, "chart": chart}
    panel["errata"] = [erratum for erratum in errata if erratum.system == career.system]
    panel["revised_dates"] = {erratum.date for erratum in panel["errata"]}
    if career.current and career.current.rating:
        revision = find_revision(career.system, career.current.date)
        panel["rank"] = rank_on(revision, found.id, career.current) if revision else None
    if career.outlook:
        panel |= _prospects(career, career.outlook)
    return panel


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
        "lapses_soon": outlook.lapse and outlook.lapse.play_by - timezone.localdate() < SOON,
    }
