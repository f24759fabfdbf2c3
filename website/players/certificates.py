"""A player's certificate, which states their rating on one revision of one list."""

from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from common.http.addresses import site_address
from players.privacy.public import PublicPlayer, public_player
from rating_engine.values import PlayerEntry
from ratings.models import ListEntry, RatingList
from ratings.storage.homes import entry_home
from ratings.storage.lists import read_entries
from website.caching import public_page
from website.errata import errata_of_players
from website.lists.addresses import LATEST, archive_or_404, list_or_404
from website.lists.public_list import ListArchive, PublicList
from website.players.public_career import public_career, rank_on
from website.players.views import player_or_404


class CertifiedEntry(NamedTuple):
    public_list: PublicList
    entry: PlayerEntry
    region: str  # On that list (G21).


@public_page
def certificate(request: HttpRequest, number: str, system: str, day: str) -> HttpResponse:
    """Shows the certificate of the revision asked for, or else the last that rates the player."""
    archive = archive_or_404(system)
    asked_revision = request.GET.get("revision")
    if asked_revision == LATEST:
        # The address that a visitor copies or bookmarks must go on giving the same figures.
        latest = list_or_404(archive, day)
        return redirect(_address(number, latest))

    kept = player_or_404(number)
    if kept.number != number and not asked_revision:
        return redirect("site:certificate", kept.number, system, day)
    context = certificate_context(request, kept, number, archive, day, asked_revision)
    return render(request, "site/certificate.html", context)


def certificate_context(
    request: HttpRequest,
    kept: PublicPlayer,
    number: str,
    archive: ListArchive,
    day: str,
    asked_revision: str | None,
) -> dict[str, Any]:
    """Returns what a certificate shows. `number` is `kept`'s, or a merged record's."""
    asked_list = list_or_404(archive, day, asked_revision)
    rating_list = asked_list.rating_list
    system = rating_list.system

    # A revision from before a merge holds the figure under the number that was dropped.
    holder = public_player(number) or kept
    errata = errata_of_players([holder.id], RatingList.objects.filter(pk=rating_list.pk))
    candidates = [asked_list]
    if not asked_revision:
        candidates += [list_or_404(archive, day, erratum.revision - 1) for erratum in errata]
    certified = first_rated(holder, candidates)
    revision = certified.public_list.revision

    career = public_career(kept, system)
    rated = [entry for entry in career.entries if entry.rating] if career else []
    return {
        "player": holder._replace(region=certified.region),
        "kept": kept,
        "system": system,
        "date": rating_list.date,
        "entry": certified.entry,
        "rank": rank_on(revision, holder.id, certified.entry),
        "revision": revision,
        "latest_revision": archive.latest_revision(rating_list).number,
        "errata": errata,
        "is_entry_revised": any(erratum.revision > revision.number for erratum in errata),
        "others": [entry for entry in rated if entry.date != rating_list.date],
        "has_later_certificate": any(entry.date == rating_list.date for entry in rated),
        "checksum": revision.checksum if asked_list.publicity.is_whole else "",
        "address": site_address(request) + _address(holder.number, certified.public_list),
        "today": timezone.localdate(),
    }


def _address(number: str, public_list: PublicList) -> str:
    path = reverse("site:certificate", args=[number, public_list.system, public_list.date])
    return f"{path}?revision={public_list.revision.number}"


def first_rated(player: PublicPlayer, candidates: list[PublicList]) -> CertifiedEntry:
    """Returns the first of the list's revisions that gives the player a public rating."""
    stored = ListEntry.objects.filter(rating_list=candidates[0].rating_list, player=player.id)
    homes = stored.values_list(entry_home("path"), entry_home("public_path"))[:1]
    if not homes:
        raise Http404
    home, region = homes[0]
    for public_list in candidates:
        entries = read_entries(public_list.rating_list, [player.id], public_list.revision.layer)
        entry = entries.get(player.id)
        if entry and entry.rating and public_list.publicity.shows(home, entry.rating):
            return CertifiedEntry(public_list, entry, region)
    raise Http404
