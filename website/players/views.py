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
    profile_of,
    profiles_of,
    rank_on,
)

SOON = timedelta(183)


def player_or_404(number: str) -> PublicPlayer:
    if (found := find_player(number)) is None:
        raise Http404
    return found


@public_page
def player(request: HttpRequest, number: str) -> HttpResponse:
    if (found := find_player(number)) is None:
        return render(request, "site/no_player.html", {"query": number}, status=404)
    if found.number != number:  # Not permanent, since a merge can be undone.
        return redirect("site:player", found.number)
    sections = [_section(profile) for profile in profiles_of(found)]
    return render(request, "site/player.html", {"player": found, "sections": sections})


def _section(profile: PublicCareer) -> dict[str, Any]:
    current = profile.current
    revision = find_revision(profile.system, current.date) if current and current.rating else None
    return {
        "profile": profile,
        "rank": rank_on(revision, current) if revision and current else None,
        "chart": history_chart([(entry.date, entry.rating) for entry in reversed(profile.entries)]),
        **(_prospects(profile, profile.outlook) if profile.outlook else {}),
    }


def _prospects(profile: PublicCareer, outlook: Outlook) -> dict[str, Any]:
    """The next list is spoken of only if it will say something new, and in words only if its figure does not say it."""
    current, expected, working = profile.current, outlook.expected, profile.outlook_working
    is_news = (
        profile.pending
        or not current
        or (expected.status, expected.rating) != (current.status, current.rating)
    )
    needs_words = is_news and (expected.rating is None or expected.rule)
    return {
        "expected": expected.rating if is_news else None,
        "next_working": working if is_news and working and working.steps else None,
        "advice": explain_outlook(profile.system, outlook, withheld=not needs_words),
        "lapses_soon": outlook.lapse and outlook.lapse.play_by - timezone.localdate() < SOON,
    }


@public_page
def certificate(request: HttpRequest, number: str, system: str, day: str) -> HttpResponse:
    found = player_or_404(number)
    if found.number != number:
        return redirect("site:certificate", found.number, system, day)
    profile = profile_of(found, system) if system in RULEBOOKS else None
    rated = (
        {str(entry.date): entry for entry in profile.entries if entry.rating is not None}
        if profile
        else {}
    )
    if day not in rated or (revision := find_revision(system, rated[day].date)) is None:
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
