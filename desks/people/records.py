"""The tree of authorities, and the audit log."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.access import officer_page, user_of
from accounts.actors import Actor
from accounts.audit import search_log
from accounts.authorities import add_authority
from accounts.models import Authority
from desks.people.forms import AuthorityForm, LogFilter
from desks.people.pages import page_of
from desks.refusals import refusal_shown_on

LOG_LOOKUPS = {"system": "system", "since": "at__date__gte", "until": "at__date__lte"}


@officer_page
def authorities(request: HttpRequest, actor: Actor, pk: int | None = None) -> HttpResponse:
    authority = get_object_or_404(Authority, pk=user_of(actor).authority_id if pk is None else pk)
    actor.require_officer(path=authority.path)
    form = AuthorityForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            added = add_authority(actor, authority, form.cleaned_data["name"])
            messages.success(request, _("Added the authority %(path)s") % {"path": added})
            return redirect("people:authority", authority.pk)
    context = {
        "authority": authority,
        "parent": authority.parent
        if authority.parent and actor.covers(authority.parent.path)
        else None,
        "children": authority.children.annotate(below=Count("children")).order_by("pk"),
        "form": form,
    }
    return render(request, "accounts/authorities.html", context)


@officer_page
def audit_log(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = LogFilter(actor, request.GET)
    form.full_clean()
    chosen = {name: value for name, value in form.cleaned_data.items() if value}
    entries = search_log(actor, chosen.pop("q", "")).filter(
        **{LOG_LOOKUPS[name]: chosen[name] for name in chosen}
    )
    return render(request, "accounts/audit.html", {"form": form, "page": page_of(request, entries)})
