"""Signing off an authority's part of a list, which makes its entries public (rules L5)."""

from collections import defaultdict
from datetime import date

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.models import Authority
from desks.officer.lookups import get_rulebook
from players.privacy.disclosure import seen_by
from publication.sign_off import Publicity, ceiling_of, publicity_of, sign_off, sign_offs_covering
from ratings.models import ListEntry, Revision
from ratings.storage.homes import entry_home
from ratings.storage.lists import find_revision, listed_entries

PAGE_SIZE = 100


@officer_page
def sign_off_page(request: HttpRequest, actor: Actor, system: str, day: date) -> HttpResponse:
    """Signs off for the officer's own authority, or for one below it that the address names."""
    path = request.GET.get("authority", actor.authority_path)
    authority = get_object_or_404(Authority, path=path)
    rulebook = get_rulebook(actor, system, authority.path)
    revision = find_revision(system, day)
    if not rulebook.has_sign_off or not revision:
        raise Http404
    if request.method == "POST":
        sign_off(actor, system, day, authority)
        messages.success(request, _("Signed off. These entries are now public."))
        return redirect(request.get_full_path())
    rating_list = revision.rating_list
    publicity = publicity_of([rating_list])[rating_list]
    signatures = sign_offs_covering(authority).filter(rating_list=rating_list)
    newly_public = _newly_public_entries(revision, authority, publicity)
    page = Paginator(newly_public, PAGE_SIZE).get_page(request.GET.get("page"))
    for entry in page:  # The player may have moved to another authority since.
        entry.player = seen_by(actor, entry.player)
    children = list(authority.children.order_by("path"))
    context = {
        "system": system,
        "revision": revision,
        "authority": authority,
        "ceiling": ceiling_of(revision.rating_list, authority.level) if authority.path else None,
        "signature": signatures.select_related("authority", "user").order_by("at").first(),
        "authorities_below": children,
        "signed_paths": {
            child.path
            for child in children
            if publicity.limit(child.path) >= ceiling_of(revision.rating_list, child.level)
        },
        "page": page,
    }
    return render(request, "officer/lists/sign_off.html", context)


def _newly_public_entries(
    revision: Revision, authority: Authority, before: Publicity
) -> QuerySet[ListEntry]:
    """Returns the entries that this authority's signature would make public, the highest first."""
    ceiling = ceiling_of(revision.rating_list, authority.level)
    after = Publicity(before.ceilings | {authority.path: ceiling})
    # There are many home authorities, but only a few bands of ratings that can open for them.
    homes_by_band = defaultdict(list)
    for home, path in Authority.objects.values_list("pk", "path"):
        old_limit = before.limit(path)
        new_limit = after.limit(path)
        if new_limit > old_limit:
            homes_by_band[old_limit, new_limit].append(home)
    becomes_public = Q(rating_list=None)  # Matches no entry.
    for (old_limit, new_limit), homes in homes_by_band.items():
        becomes_public |= Q(home__among=homes, rating__gt=old_limit, rating__lte=new_limit)
    return (
        listed_entries(revision)
        .alias(home=entry_home("id"))
        .filter(becomes_public)
        .annotate(home_path=entry_home("path"))
        .select_related("player__home")
        .order_by(F("rating").desc(), "player")
    )
