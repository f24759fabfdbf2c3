"""The page on which an officer browses the tree of authorities and adds to it."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.access import officer_page, user_of
from accounts.actors import Actor
from accounts.authorities import add_authority
from accounts.models import Authority
from desks.people.forms import AuthorityForm
from desks.refusals import refusal_shown_on


@officer_page
def authority_page(request: HttpRequest, actor: Actor, pk: int | None = None) -> HttpResponse:
    """Shows one authority, by default the officer's own, with those directly below it."""
    if pk is None:
        pk = user_of(actor).authority_id
    authority = get_object_or_404(Authority, pk=pk)
    actor.require_officer(path=authority.path)
    form = AuthorityForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            added = add_authority(actor, authority, form.cleaned_data["name"])
            messages.success(request, _("Added the authority %(path)s") % {"path": added})
            return redirect("people:authority", authority.pk)
    parent = authority.parent
    context = {
        "authority": authority,
        "parent": parent if parent and actor.covers(parent.path) else None,
        "children": authority.children.annotate(below=Count("children")).order_by("pk"),
        "form": form,
    }
    return render(request, "accounts/authorities.html", context)
