"""Signing off an authority's part of a list, with the entries that this makes public (rules L5)."""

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
from desks.officer.access import rulebook_for
from publication.sign_off import Publicity, ceiling_of, paths_up_from, publicity_of, sign_off
from ratings.models import ListEntry, Revision
from ratings.storage.lists import entries, find_revision

PAGE_SIZE = 100


@officer_page
def sign_off_page(request: HttpRequest, actor: Actor, system: str, day: date) -> HttpResponse:
    """For the officer's own authority, or for one below it that the address names."""
    authority = get_object_or_404(
        Authority, path=request.GET.get("authority", actor.authority_path)
    )
    if not rulebook_for(actor, system, authority.path).ceilings or not (
        revision := find_revision(system, day)
    ):
        raise Http404
    if request.method == "POST":
        sign_off(actor, system, day, authority)
        messages.success(request, _("Signed off. These entries are now public."))
        return redirect(request.get_full_path())
    rating_list = revision.rating_list
    publicity = publicity_of([rating_list])[rating_list]
    signatures = rating_list.sign_offs.select_related("authority", "user")
    context = {
        "system": system,
        "revision": revision,
        "authority": authority,
        "ceiling": ceiling_of(system, authority) if authority.path else None,
        "signature": signatures.filter(authority__path__in=paths_up_from(authority.path))
        .order_by("at")
        .first(),
        "below": [
            (each, each.path in publicity.ceilings) for each in authority.children.order_by("path")
        ],
        "page": Paginator(newly_public(revision, authority, publicity), PAGE_SIZE).get_page(
            request.GET.get("page")
        ),
    }
    return render(request, "officer/sign_off.html", context)


def newly_public(
    revision: Revision, authority: Authority, before: Publicity
) -> QuerySet[ListEntry]:
    after = Publicity(
        before.ceilings | {authority.path: ceiling_of(revision.rating_list.system, authority)}
    )
    homes = defaultdict(
        list
    )  # By the band of ratings that opens for them; there are only a few such bands.
    for home, path in Authority.objects.values_list("pk", "path"):
        if after.limit(path) > before.limit(path):
            homes[before.limit(path), after.limit(path)].append(home)
    opened = Q(rating_list=None)
    for (lower, upper), found in homes.items():
        opened |= Q(player__home__among=found, rating__gt=lower, rating__lte=upper)
    return (
        entries(revision)
        .filter(opened)
        .select_related("player__home")
        .order_by(F("rating").desc(), "player")
    )
