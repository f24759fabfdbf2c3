"""Correcting an approved event: a game, an entry, the whole report, or its withdrawal."""

from typing import Any

import msgspec
from django import forms
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.access import officer_page
from accounts.actors import Actor
from common.findings import Refusal
from common.spreadsheets.cells import parse_birth
from desks.forms import Typed
from desks.officer.access import event_for, link_to, numbered_choice, require_seen, stamp_of
from desks.officer.assessment import Assessment
from desks.officer.corrections.editing import (
    VERDICTS,
    Verdict,
    mend_game,
    move_entry,
    working_version,
)
from desks.officer.corrections.starting import ReasonForm, correction_form
from desks.officer.deciding import Deciding
from players.models import Player
from players.search.finding import search_staff
from publication.corrections.events import approval_of
from publication.corrections.requests import Replace, Withdraw
from ratings.approval.review import standing_decisions
from tournaments.display.crosstable import crosstable_of
from tournaments.entrants.identities import Identity, identify
from tournaments.entrants.links import Link
from tournaments.models import Submission, Tournament
from tournaments.submissions.drafts import discard_draft


def approved_event(actor: Actor, pk: int) -> Tournament:
    tournament = event_for(actor, pk)
    tournament.approval = approval_of(pk)
    return tournament


@officer_page
def correct(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    tournament = approved_event(actor, pk)
    version = working_version(tournament)
    assessment = Assessment(actor, version, standing_decisions(version, tournament.approval))
    ratings = (
        {no: result.rating for no, result in assessment.review.results.items()}
        if assessment.review
        else None
    )
    entries = {no: f"entries/{no}/" for no in assessment.names}
    context = {
        "tournament": tournament,
        "assessment": assessment,
        "reasons": list(dict.fromkeys(tournament.approval.reasons.values())),
        "has_draft": version != tournament.current,
        "crosstable": crosstable_of(version.report, assessment.names, ratings, entries),
        "corrections": tournament.corrections.select_related("user").order_by("-pk"),
    }
    return render(request, "officer/corrections/event.html", context)


class NewcomerForm(forms.Form):
    sex = forms.ChoiceField(label=_("Sex"), choices=[("", "—"), *Player.Sex.choices])
    birth_date = Typed(_("Birth date or year"), parse_birth)
    consent = forms.ChoiceField(label=_("Consent"), choices=Player.Consent.choices, required=False)


@officer_page
def entry(request: HttpRequest, actor: Actor, pk: int, no: int) -> HttpResponse:
    """One entrant: each of his games with the results that it might have had, and who else he might be."""
    tournament = approved_event(actor, pk)
    version, refusal = working_version(tournament), None
    identities = identify(version)
    if no not in identities:
        raise Http404
    newcomer = NewcomerForm(request.POST if "newcomer" in request.POST else None)
    if request.method == "POST" and not newcomer.errors:
        try:
            _mend(request, actor, tournament, identities[no], newcomer)
            return redirect("officer:replace", pk)
        except Refusal as cause:
            refusal = cause
    search = request.GET.get("q", identities[no].entrant.name)
    context = {
        "tournament": tournament,
        "seen": stamp_of(version),
        "identity": identities[no],
        "games": _games_of(version, no, identities),
        "search": search,
        "candidates": [
            each for each in search_staff(search).players if each != identities[no].player
        ],
        "newcomer": newcomer,
        "refusal": refusal,
    }
    return render(request, "officer/corrections/entry.html", context)


def _mend(
    request: HttpRequest,
    actor: Actor,
    tournament: Tournament,
    who: Identity,
    newcomer: NewcomerForm,
) -> None:
    data, no = request.POST, who.entrant.no
    if "game" in data:
        position, verdict = numbered_choice(str(data["game"]))
        if verdict not in VERDICTS:
            raise BadRequest
        mend_game(actor, tournament, data.get("seen"), position, VERDICTS[verdict])
    elif newcomer.is_valid():
        link = msgspec.structs.replace(
            Link.as_in_file("newcomer", who.entrant), number="", **newcomer.cleaned_data
        )
        move_entry(actor, tournament, data.get("seen"), no, link)
    else:
        move_entry(actor, tournament, data.get("seen"), no, link_to(data.get("player", "")))


def _games_of(
    version: Submission, no: int, identities: dict[int, Identity]
) -> list[dict[str, Any]]:
    system = version.tournament.system
    return [
        {
            "round": game.round,
            "white": identities[game.white].name,
            "black": identities[game.black].name,
            "label": Verdict.of(game).label(system),
            "others": [
                (f"{position}:{key}", verdict.label(system), verdict.played)
                for key, verdict in VERDICTS.items()
                if verdict != Verdict.of(game)
            ],
        }
        for position, game in sorted(
            enumerate(version.report.games), key=lambda each: each[1].round or 0
        )
        if no in (game.white, game.black)
    ]


@officer_page
def replace(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """The open draft against the approved version. Earlier waivers stand, and a new breach needs its own."""
    tournament = approved_event(actor, pk)
    draft = working_version(tournament)
    if draft == tournament.current:
        return redirect("officer:correct", pk)
    deciding = Deciding(
        actor, draft, standing_decisions(draft, tournament.approval), request.POST or None
    )

    def wanted() -> Replace:
        decisions = deciding.confirmed()
        decisions.reasons_for(decisions.terms(draft.report), deciding.assessment.findings)
        return Replace(draft.pk, draft.edits, decisions)

    context = {"tournament": tournament, "deciding": deciding, "assessment": deciding.assessment}
    form = ReasonForm(
        request.POST if "preview" in request.POST else None, initial=request.POST.dict()
    )
    return correction_form(request, actor, form, wanted, "replace", context)


@officer_page
@require_POST
def discard(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    draft = working_version(approved_event(actor, pk))
    require_seen(draft, request.POST.get("seen"))
    discard_draft(actor, draft)
    return redirect("officer:correct", pk)


@officer_page
def withdraw(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    context = {"tournament": approved_event(actor, pk)}
    return correction_form(
        request, actor, ReasonForm(request.POST or None), lambda: Withdraw(pk), "withdraw", context
    )
