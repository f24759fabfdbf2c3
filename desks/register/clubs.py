"""The pages that find schools and clubs, and show and change one."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext, gettext_lazy

from accounts.access import officer_page
from accounts.actors import Actor, NotPermitted
from desks.refusals import refusal_shown_on
from players.clubs.editing import SHARED_CLUB, merge_club, rename_club, separate_spelling
from players.clubs.members import (
    count_own_members,
    keeps_club,
    members_of,
    own_clubs,
    similar_clubs,
)
from players.facts.cells import LONGEST_NAME
from players.models import Club

PAGE_SIZE = 50


class RenameClubForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("New name"),
        max_length=LONGEST_NAME,
        help_text=gettext_lazy("The old name stays as a spelling."),
    )


class MergeClubForm(forms.Form):
    other = forms.CharField(
        label=gettext_lazy("The same school or club, under another name"),
        help_text=gettext_lazy("Its spellings and players move to this one."),
        widget=forms.TextInput({"list": "similar", "autocomplete": "off"}),
    )


class SeparateSpellingForm(forms.Form):
    spelling = forms.CharField(label=gettext_lazy("Other spellings"))


@officer_page
def find_clubs(request: HttpRequest, actor: Actor) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    clubs = own_clubs(actor, query).prefetch_related("spellings")
    page = Paginator(clubs, PAGE_SIZE).get_page(request.GET.get("page"))
    counts = count_own_members(actor, page)
    context = {"query": query, "page": page, "rows": [(club, counts[club.pk]) for club in page]}
    return render(request, "register/clubs.html", context)


@officer_page
def club_record(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """Shows a club with the officer's own players, and renames, merges or separates it."""
    club = get_object_or_404(own_clubs(actor), pk=pk)
    rename = RenameClubForm(request.POST if "name" in request.POST else None)
    merge = MergeClubForm(request.POST if "other" in request.POST else None)
    separate = SeparateSpellingForm(request.POST if "spelling" in request.POST else None)
    for form, action in [(rename, rename_club), (merge, merge_club), (separate, separate_spelling)]:
        if form.is_valid():
            [field] = form.fields
            try:
                with refusal_shown_on(form, field):
                    action(actor, pk, form.cleaned_data[field])
                    messages.success(request, gettext("The record was saved."))
                    return _redirect_to_club(actor, club)
            except NotPermitted as denial:
                form.add_error(field, str(denial))

    members = members_of(club)
    own = [member for member in members if actor.covers(member.player.home.path)]
    context = {
        "club": club,
        "spellings": club.spellings.exclude(text=club.name).order_by("text"),
        "page": Paginator(own, PAGE_SIZE).get_page(request.GET.get("page")),
        "similar": similar_clubs(actor, club),
        "obstacle": None if keeps_club(actor, members) else SHARED_CLUB,
        "rename": rename,
        "merge": merge,
        "separate": separate,
    }
    return render(request, "register/club.html", context)


def _redirect_to_club(actor: Actor, club: Club) -> HttpResponse:
    """Goes to the list instead if all of the club's players left with a separated spelling."""
    if own_clubs(actor).filter(pk=club.pk).exists():
        return redirect("register:club", club.pk)
    return redirect("register:clubs")
