"""Searching the register, and one player's record."""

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
from desks.register.forms import EditForm, NewPlayerForm, PeriodForm
from desks.register.history import in_words
from players.matching.candidates import match_entrants
from players.models import Player
from players.privacy import is_masked, public_name
from players.register import edit_player, register_players
from players.search.finding import PAGE_SIZE, SearchResults, search_staff
from players.storing import lock_register
from tournaments.report import ReportEntrant

HISTORY_SHOWN = 200


@officer_page
def search(request: HttpRequest, actor: Actor) -> HttpResponse:
    query, asked = request.GET.get("q", "").strip(), request.GET.get("page", "")
    if query:
        results = search_staff(
            query, int(asked) if asked.isdecimal() and len(asked) < 5 else 1, within=actor
        )
    else:
        own = Player.objects.filter(actor.covering("home__path"), merged_into=None).select_related(
            "home"
        )
        results = SearchResults(list(own.order_by("-id")[:PAGE_SIZE]), 1, False)
    rows = [(player, is_masked(player)) for player in results.players]
    return render(
        request, "register/search.html", {"query": query, "results": results, "rows": rows}
    )


@officer_page
def add(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = NewPlayerForm(actor, request.POST or None)
    namesakes = []
    if form.is_valid():
        new = Player(**form.cleaned_data)
        namesakes = [] if "another" in request.POST else _namesakes(new)
        if not namesakes:
            with refusal_shown_on(form, "number"):
                register_players(actor, [new])
                messages.success(request, _("Registered as number %(id)s.") % {"id": new.number})
                return redirect("register:player", new.number)
    shown = [(each, actor.covers(each.home.path)) for each in namesakes]
    return render(request, "register/add.html", {"form": form, "namesakes": shown})


def _namesakes(new: Player) -> list[Player]:
    entrant = ReportEntrant(
        no=1, name=new.name, birth_date=new.birth, fide_id=new.fide_id, fmjd_id=new.fmjd_id
    )
    [match] = match_entrants([entrant])
    likely = [each.player for each in match.candidates if each.likeness == "id" or not each.differs]
    return [match.player] if match.player else likely


def _own_player(actor: Actor, number: str) -> Player:
    found = get_object_or_404(Player.objects.select_related("home", "merged_into"), number=number)
    actor.require_officer(path=found.home.path)
    return found


@officer_page
def player(request: HttpRequest, actor: Actor, number: str) -> HttpResponse:
    if request.method != "POST":
        shown = _own_player(actor, number)
        return _record_page(request, shown, EditForm.of(actor, shown))
    with transaction.atomic():
        lock_register()
        shown = _own_player(actor, number)
        form = EditForm.of(actor, shown, request.POST)
        if not form.is_valid():
            return _record_page(request, shown, form)
        facts = {fact: value for fact, value in form.cleaned_data.items() if fact != "version"}
        return _edit(request, actor, number, **facts)


@officer_page
@require_POST
@transaction.atomic
def periods(request: HttpRequest, actor: Actor, number: str) -> HttpResponse:
    lock_register()
    held, form = _own_player(actor, number).registrations, PeriodForm(request.POST)
    if removed := request.POST.get("remove"):
        return _edit(
            request, actor, number, registrations=[each for each in held if _key(each) != removed]
        )
    if not form.is_valid() or not any(form.cleaned_data.values()):
        messages.error(request, _("Give the first day, the last day or both."))
        return redirect("register:player", number)
    added = [
        day.isoformat() if day else None
        for day in (form.cleaned_data["first"], form.cleaned_data["last"])
    ]
    return _edit(request, actor, number, registrations=[*held, added])


def _key(period: list[str | None]) -> str:
    return f"{period[0]}~{period[1]}"


def _edit(
    request: HttpRequest, actor: Actor, number: str, reason: str = "", **facts: object
) -> HttpResponse:
    with refusal_as_message(request):
        changes = edit_player(actor, number, reason, **facts)
        messages.success(
            request, _("The record was saved.") if changes else _("Nothing was changed.")
        )
        if changes.keys() & {
            "sex",
            "title",
            "fmjd_100",
            "fmjd_64",
            "national_rating",
            "registrations",
        }:
            messages.info(
                request,
                _("Approved events keep the old facts. If those were wrong, mend them there too."),
            )
    return redirect("register:player", number)


def _record_page(request: HttpRequest, shown: Player, form: EditForm) -> HttpResponse:
    changes = list(shown.changes.select_related("user").order_by("-id")[:HISTORY_SHOWN])
    context = {
        "player": shown,
        "masked": is_masked(shown),
        "public_name": public_name(shown),
        "registered": shown.is_registered_on(timezone.localdate()),
        "periods": [(*period, _key(period)) for period in shown.registrations],
        "merged": Player.objects.filter(merged_into=shown),
        "form": form,
        "period_form": PeriodForm(),
        "history": list(zip(changes, in_words(change.facts for change in changes), strict=True)),
    }
    return render(request, "register/player.html", context)
