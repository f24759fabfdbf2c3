"""A player's page and certificate."""

from datetime import timedelta
from typing import Any
from urllib.parse import quote, urljoin

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from players.privacy import PublicPlayer
from rating_engine import RULEBOOKS
from rating_engine.outlook import Outlook
from ratings.explanations import explain_outlook
from ratings.storage.lists import find_revision
from website.caching import public_page
from website.players.chart import history_chart
from website.players.public_career import (
    PublicCareer,
    find_player,
    is_wholly_public,
    public_career,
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
    panels = [_panel(career) for career in public_careers(found)]
    return render(request, "site/player.html", {"player": found, "panels": panels})


def _panel(career: PublicCareer) -> dict[str, Any]:
    """Returns what the page shows of one system."""
    history = {entry.date: entry.rating for entry in reversed(career.entries)}
    panel: dict[str, Any] = {"career": career, "rank": None, "chart": history_chart(history)}
    if career.current and career.current.rating:
        revision = find_revision(career.system, career.current.date)
        panel["rank"] = rank_on(revision, career.current) if revision else None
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
            career.system, outlook, withheld=figure_says_it_all or not is_news
        ),
        "lapses_soon": outlook.lapse and outlook.lapse.play_by - timezone.localdate() < SOON,
    }


@public_page
def certificate(request: HttpRequest, number: str, system: str, day: str) -> HttpResponse:
    found = player_or_404(number)
    if found.number != number:
        return redirect("site:certificate", found.number, system, day)
    career = public_career(found, system) if system in RULEBOOKS else None
    if career is None:
        raise Http404
    rated = {str(entry.date): entry for entry in career.entries if entry.rating is not None}
    revision = find_revision(system, rated[day].date) if day in rated else None
    if revision is None:
        raise Http404
    context = {
        "player": found,
        "system": system,
        "entry": rated[day],
        "dates": [entry.date for entry in rated.values()],
        "rank": rank_on(revision, rated[day]),
        "revision": revision,
        "checksum": revision.checksum if is_wholly_public(revision) else "",
        "address": urljoin(settings.SITE_URL or request.build_absolute_uri(), quote(request.path)),
        "today": timezone.localdate(),
    }
    return render(request, "site/certificate.html", context)
