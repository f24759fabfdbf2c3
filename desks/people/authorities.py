"""The pages on which an officer browses the tree of authorities and changes it."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import officer_page, user_of
from accounts.actors import Actor
from accounts.jobs.starting import start_job
from accounts.models import Authority
from accounts.places.authorities import add_authority, find_authority
from common.findings import Refusal, Text, text
from desks.jobs import blink_or_refuse, lead_on
from desks.people.authority_forms import AuthorityEditForm, AuthorityMergeForm
from desks.people.forms import AuthorityForm
from desks.refusals import refusal_shown_on
from players.models import Player
from publication.authorities.editing import edit_authority
from publication.authorities.merging import merge_authorities
from publication.authorities.moving import may_change, require_officer_above
from tournaments.models import Section


@officer_page
def authority_page(request: HttpRequest, actor: Actor, pk: int | None = None) -> HttpResponse:
    """Shows one authority, by default the officer's own, with those directly below it."""
    if pk is None:
        pk = user_of(actor).authority_id
    authority = _get_authority(pk)
    actor.require_officer(path=authority.path)
    form = AuthorityForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            added = add_authority(actor, authority, form.cleaned_data["name"])
            messages.success(request, _("Added the authority %(path)s") % {"path": added})
            if added.awaits_level and may_change(actor, added):
                return redirect("people:edit_authority", added.pk)
            return redirect("people:authority", authority.pk)
    parent = authority.parent
    context = {
        "authority": authority,
        "parent": parent if parent and actor.covers(parent.path) else None,
        "children": authority.children.annotate(below=Count("children")).order_by("pk"),
        "may_change": may_change(actor, authority),
        "form": form,
    }
    return render(request, "accounts/authorities.html", context)


@officer_page
def edit_page(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """Renames an authority and sets its level."""
    authority = get_object_or_404(Authority, pk=pk)
    parent = require_officer_above(actor, authority)
    form = AuthorityEditForm(authority, parent, request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            edit_authority(actor, authority, form.cleaned_data["name"], form.cleaned_data["level"])
            messages.success(request, _("Saved."))
            return redirect("people:authority", authority.pk)
    return render(request, "accounts/edit_authority.html", {"authority": authority, "form": form})


@officer_page
def merge_page(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """Asks which authority to merge this one into, shows what would move, and then merges."""
    dropped = _get_authority(pk)
    if dropped.pk != pk:  # Merged already, as by the first of two clicks.
        actor.require_officer(path=dropped.path)
        return redirect("people:authority", dropped.pk)
    require_officer_above(actor, dropped)
    form = AuthorityMergeForm(request.POST or None)
    context: dict[str, object] = {"authority": dropped, "form": form}
    if form.is_valid():
        with refusal_shown_on(form, "into"):
            kept = find_authority(form.cleaned_data["into"])
            if not actor.covers(kept.path):
                raise Refusal(text("Choose an authority within your own."))
            if "confirm" in request.POST:
                job = start_job(
                    actor,
                    _merge,
                    dropped.pk,
                    kept.pk,
                    title=text("Merging the authorities"),
                    then=reverse("people:authority", args=[kept.pk]),
                    back=request.path,
                )
                return lead_on(request, blink_or_refuse(job))
            context |= {
                "kept": kept,
                "players": Player.objects.filter(home=dropped, merged_into=None).count(),
                "events": Section.objects.filter(authority=dropped).count(),
            }
    return render(request, "accounts/merge_authority.html", context)


def _merge(actor: Actor, dropped_id: int, kept_id: int) -> Text:
    dropped = Authority.with_former.get(pk=dropped_id)
    kept = Authority.with_former.get(pk=kept_id)
    merge_authorities(actor, dropped, kept)
    return text("Merged into %(path)s.", path=str(kept))


def _get_authority(pk: int) -> Authority:
    """Returns an authority, or the one that it was merged into."""
    authority = get_object_or_404(Authority.with_former, pk=pk)
    return authority.became or authority
