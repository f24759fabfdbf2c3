"""The form that queries a result, and the page where its sender follows it. Neither is cached."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts.templatetags.systems import system_title
from common.http.rate_limits import seconds_to_wait
from players.models import Player
from players.privacy.public import public_players
from publication.queries import find_query, send_query
from tournaments.models import Section
from website.events.public_event import public_event
from website.players.public_career import PublicCareer, public_careers
from website.players.views import player_or_404

QUERIES_AN_HOUR = 200
QUERIES_AN_HOUR_ABOUT_A_PLAYER = 5


class QueryForm(forms.Form):
    """A query about one player. `about` is a section's id, a system's code, or blank."""

    about = forms.ChoiceField(label=_("What is it about?"), required=False)
    message = forms.CharField(
        label=_("What seems to be wrong?"),
        help_text=_("Give the round, the opponent and the right result, if you can."),
        max_length=2000,
        widget=forms.Textarea({"rows": 6}),
    )
    contact = forms.CharField(
        label=_("Phone or e-mail (optional)"),
        help_text=_("Only rating officers see it, and it is erased when they answer."),
        max_length=100,
        required=False,
    )

    def __init__(self, careers: list[PublicCareer], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices: list[tuple[str, Any]] = [("", gettext("The player's details, or a missing event"))]
        for career in careers:
            options = [(career.system, gettext("The rating itself"))]
            for appearance in career.events:
                event = appearance.event
                options.append((str(event.id), f"{event.name} ({event.end})"))
            choices.append((system_title(career.system), options))
        self.fields["about"].choices = choices  # type: ignore[attr-defined]


@never_cache
def new_query(request: HttpRequest, number: str) -> HttpResponse:
    """Shows the form, and sends the query unless too many have come from this network."""
    player = player_or_404(number)
    data = request.POST if request.method == "POST" else None
    form = QueryForm(public_careers(player), data, initial={"about": request.GET.get("about")})
    context = {"player": player, "form": form}
    if not form.is_valid():
        return render(request, "site/query_form.html", context)
    seconds = seconds_to_wait(
        request, f"query {player.id}", QUERIES_AN_HOUR_ABOUT_A_PLAYER, per_seconds=3600
    )
    if not seconds:  # One insistent family must not use up the whole school's queries.
        seconds = seconds_to_wait(request, "query", QUERIES_AN_HOUR, per_seconds=3600)
    if seconds:
        message = gettext(
            "Too many queries have come from your network. "
            "Please send this again in %(minutes)s min."
        )
        form.add_error(None, message % {"minutes": seconds // 60 + 1})
        response = render(request, "site/query_form.html", context, status=429)
        response["Retry-After"] = seconds
        return response
    about = form.cleaned_data["about"]
    query = send_query(
        Player.objects.get(pk=player.id),
        form.cleaned_data["message"],
        system=about,
        section=Section.objects.get(pk=about) if about.isdigit() else None,
        contact=form.cleaned_data["contact"],
    )
    return redirect("site:query", query.reference)


@never_cache
def follow_query(request: HttpRequest, reference: str = "") -> HttpResponse:
    """Shows a query and its answer, or else the form that finds one by its reference."""
    typed = reference or request.GET.get("reference", "")
    query = find_query(typed)
    if query is None:
        status = 404 if typed else 200
        return render(request, "site/find_query.html", {"typed": typed}, status=status)
    if reference != query.reference:
        return redirect("site:query", query.reference)
    context = {
        "query": query,
        "player": public_players([query.player_id])[query.player_id],
        "event": public_event(query.section_id) if query.section_id else None,
    }
    return render(request, "site/query.html", context)
