"""The pages that search the register, add a player, and show and edit one record."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import officer_page
from accounts.actors import Actor
from desks.refusals import refusal_as_message, refusal_shown_on
from desks.register.forms import EditPlayerForm, NewPlayerForm, PeriodForm, PlayerClubForm
from players.change_descriptions import describe_edits
from players.clubs.editing import remove_club, set_club
from players.clubs.history import club_history, latest_clubs
from players.facts.periods import RegistrationPeriod, as_periods
from players.matching.lists import match_rows
from players.matching.sections import SectionToMatch
from players.models import Player, Transfer
from players.privacy.public import is_masked, public_name
from players.register import edit_player, own_players, register_players
from players.search.searching import PAGE_SIZE, SearchResults, search_staff
from players.storing import lock_register
from publication.suspending import suspensions_of
from tournaments.report import ReportEntrant

MOST_CHANGES_SHOWN = 200
# An approved event keeps its own copy of these (G17).
FACTS_COPIED_BY_EVENTS = {"sex", "title", "fmjd_100", "fmjd_64", "national_rating", "registrations"}


@officer_page
def search(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Shows the officer's players who match the query, or without one, the latest registered."""
    query = request.GET.get("q", "").strip()
    if query:
        results = search_staff(query, _page_number(request), within=actor)
    else:
        latest = own_players(actor).select_related("home").order_by("-id")[:PAGE_SIZE]
        results = SearchResults(players=list(latest), page=1, has_more=False)
    clubs = latest_clubs(player.pk for player in results.players)
    for player in results.players:
        player.club = clubs.get(player.pk, "")
    context = {
        "query": query,
        "results": results,
        "rows": [(player, is_masked(player)) for player in results.players],
    }
    return render(request, "register/search.html", context)


def _page_number(request: HttpRequest) -> int:
    page = request.GET.get("page", "")
    return int(page) if page.isdecimal() and len(page) < 5 else 1


@officer_page
def add_player(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Registers a player. If the register may have them already, it asks first."""
    form = NewPlayerForm(actor, request.POST or None)
    namesakes = []
    if form.is_valid():
        player = Player(**form.cleaned_data)
        if "another" not in request.POST:
            namesakes = _find_namesakes(actor, player)
        if not namesakes:
            with refusal_shown_on(form, "number"):
                register_players(actor, [player])
                messages.success(request, _("Registered as number %(id)s.") % {"id": player.number})
                return redirect("register:player", player.number)
    context = {
        "form": form,
        "namesakes": [(namesake, actor.covers(namesake.home.path)) for namesake in namesakes],
    }
    return render(request, "register/add.html", context)


def _find_namesakes(actor: Actor, player: Player) -> list[Player]:
    entrant = ReportEntrant(
        no=1,
        name=player.name,
        birth_date=player.birth,
        fide_id=player.fide_id,
        fmjd_id=player.fmjd_id,
    )
    return match_rows(actor, SectionToMatch([entrant]))[entrant.no].players


@officer_page
def player_record(request: HttpRequest, actor: Actor, number: str) -> HttpResponse:
    """Shows a record with its history, and saves an edit."""
    if request.method != "POST":
        player = get_own_player(actor, number)
        return _render_record(request, actor, player, EditPlayerForm.for_player(actor, player))
    with transaction.atomic():
        lock_register()
        player = get_own_player(actor, number)
        form = EditPlayerForm.for_player(actor, player, request.POST)
        if form.is_valid():
            with refusal_shown_on(form):
                _save_facts(request, actor, number, form.facts(), form.cleaned_data["reason"])
                return redirect("register:player", number)
        return _render_record(request, actor, player, form)


@officer_page
@require_POST
@transaction.atomic
def edit_periods(request: HttpRequest, actor: Actor, number: str) -> HttpResponse:
    """Adds or removes one registration period."""
    lock_register()
    periods = as_periods(get_own_player(actor, number).registrations)
    key_to_remove = request.POST.get("remove")
    if key_to_remove:
        periods = [period for period in periods if _period_key(period) != key_to_remove]
    else:
        form = PeriodForm(request.POST)
        if not form.is_valid() or not any(form.cleaned_data.values()):
            messages.error(request, _("Give the first day, the last day or both."))
            return redirect("register:player", number)
        periods.append(form.period())
    with refusal_as_message(request):
        _save_facts(request, actor, number, {"registrations": periods})
    return redirect("register:player", number)


@officer_page
@require_POST
def edit_clubs(request: HttpRequest, actor: Actor, number: str) -> HttpResponse:
    """Records the player's school or club from today, or removes one from their history."""
    player = get_own_player(actor, number)
    club_to_remove = request.POST.get("remove", "")
    if club_to_remove.isdecimal():
        with refusal_as_message(request):
            remove_club(actor, number, int(club_to_remove))
            messages.success(request, _("The record was saved."))
        return redirect("register:player", number)
    form = PlayerClubForm(request.POST)
    if form.is_valid():
        with refusal_shown_on(form, "club"):
            is_new = set_club(actor, number, form.cleaned_data["club"])
            outcome = _("The record was saved.") if is_new else _("Nothing was changed.")
            messages.success(request, outcome)
            return redirect("register:player", number)
    return _render_record(request, actor, player, EditPlayerForm.for_player(actor, player), form)


def _period_key(period: RegistrationPeriod) -> str:
    return f"{period.first}~{period.last}"


def get_own_player(actor: Actor, number: str) -> Player:
    player = get_object_or_404(Player.objects.select_related("home", "merged_into"), number=number)
    actor.require_officer(path=player.home.path)
    return player


def _save_facts(
    request: HttpRequest, actor: Actor, number: str, facts: dict[str, Any], reason: str = ""
) -> None:
    changes = edit_player(actor, number, reason, **facts)
    outcome = _("The record was saved.") if changes else _("Nothing was changed.")
    messages.success(request, outcome)
    if changes.keys() & FACTS_COPIED_BY_EVENTS:
        advice = _(
            "Approved events keep the old facts. If those were wrong, correct them there too."
        )
        messages.info(request, advice)


def _render_record(
    request: HttpRequest,
    actor: Actor,
    player: Player,
    form: EditPlayerForm,
    club_form: PlayerClubForm | None = None,
) -> HttpResponse:
    changes = list(
        player.changes.select_related("user", "declaration").order_by("-id")[:MOST_CHANGES_SHOWN]
    )
    descriptions = describe_edits([change.facts for change in changes])
    context = {
        "player": player,
        "masked": is_masked(player),
        "public_name": public_name(player),
        "registered": player.is_registered_on(timezone.localdate()),
        "periods": {_period_key(period): period for period in as_periods(player.registrations)},
        "merged": Player.objects.filter(merged_into=player),
        "form": form,
        "period_form": PeriodForm(),
        "clubs": club_history(actor, player),
        "club_form": club_form or PlayerClubForm(),
        "moves": player.moves.select_related("old_home", "new_home").order_by("-pk"),
        "open_transfer": player.transfers.filter(state__in=Transfer.OPEN_STATES).first(),
        "suspensions": suspensions_of(player),
        "history": list(zip(changes, descriptions, strict=True)),
    }
    return render(request, "register/player.html", context)
