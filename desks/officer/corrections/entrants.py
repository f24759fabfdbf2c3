"""Correcting one entrant of an approved event: a game's result, or who the entrant was."""

from typing import NamedTuple

import msgspec
from django import forms
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.access import officer_page
from accounts.actors import Actor
from common.findings import Refusal
from common.forms import ParsedField
from common.spreadsheets.cells import parse_birth
from desks.officer.corrections.draft_edits import (
    GAME_RESULTS,
    GameResult,
    change_game_result,
    move_entry,
    version_to_correct,
)
from desks.officer.corrections.events import get_approved_section
from desks.officer.lookups import link_to_player, split_choice
from desks.officer.stamps import stamp_of
from players.models import Player
from players.search.for_identifying import search_for_entrant
from rating_engine import TITLES
from tournaments.entrants.identities import Identity, identities_of, identities_seen_by
from tournaments.entrants.links import Link
from tournaments.models import Section, Submission


class NamesakeForm(forms.Form):
    """Describes somebody who has the entrant's name, and is not in the register."""

    sex = forms.ChoiceField(label=_("Sex"), choices=[("", "—"), *Player.Sex.choices])
    birth_date = ParsedField(_("Birth date or year"), parse_birth)
    consent = forms.ChoiceField(label=_("Consent"), choices=Player.Consent.choices, required=False)
    title = forms.ChoiceField(
        label=_("Title"),
        choices=[("", _("No title")), *((title, title) for title in TITLES)],
        required=False,
    )


class ResultButton(NamedTuple):
    value: str
    label: str
    played: bool


class CorrectableGame(NamedTuple):
    round: int | None
    white: str
    black: str
    result: str
    buttons: list[ResultButton]  # One for each other result.


@officer_page
def entrant_page(request: HttpRequest, actor: Actor, pk: int, no: int) -> HttpResponse:
    """Shows an entrant's games, and the other players whom the entrant might be."""
    section = get_approved_section(actor, pk)
    version = version_to_correct(section)
    identities = identities_seen_by(actor, identities_of(version))
    if no not in identities:
        raise Http404
    identity = identities[no]
    namesake_form = NamesakeForm(
        request.POST if "newcomer" in request.POST else None,
        initial={"title": Link.as_in_file("newcomer", identity.entrant).title},
    )
    refusal = None
    if request.method == "POST" and not namesake_form.errors:
        try:
            if "game" in request.POST:
                _change_chosen_game(actor, section, request.POST)
            else:
                link = _chosen_link(identity, namesake_form, request.POST)
                move_entry(actor, section, no, link, stamp=request.POST.get("seen"))
            return redirect("officer:replace", pk)
        except Refusal as cause:
            refusal = cause
    search = request.GET.get("q", identity.entrant.name)
    found = search_for_entrant(actor, search)
    context = {
        "section": section,
        "seen": stamp_of(version),
        "identity": identity,
        "games": _games_of(version, no, identities),
        "search": search,
        "candidates": [player for player in found if player != identity.player],
        "namesake_form": namesake_form,
        "refusal": refusal,
    }
    return render(request, "officer/corrections/entrant.html", context)


def _change_chosen_game(actor: Actor, section: Section, data: QueryDict) -> None:
    position, name = split_choice(str(data["game"]))
    if name not in GAME_RESULTS:
        raise BadRequest
    change_game_result(actor, section, position, GAME_RESULTS[name], stamp=data.get("seen"))


def _chosen_link(identity: Identity, namesake_form: NamesakeForm, data: QueryDict) -> Link:
    """Returns a link to the namesake if that form was sent, or else to the chosen player."""
    if namesake_form.is_valid():
        from_file = Link.as_in_file("newcomer", identity.entrant)
        return msgspec.structs.replace(from_file, number="", **namesake_form.cleaned_data)
    return link_to_player(data.get("player", ""))


def _games_of(
    version: Submission, no: int, identities: dict[int, Identity]
) -> list[CorrectableGame]:
    """Returns the games of the entrant with start number `no`, in the order of their rounds."""
    system = version.section.system
    games = []
    for position, game in enumerate(version.report.games):
        if no not in (game.white, game.black):
            continue
        current = GameResult.of(game)
        buttons = [
            ResultButton(f"{position}:{name}", result.label(system), result.played)
            for name, result in GAME_RESULTS.items()
            if result != current
        ]
        games.append(
            CorrectableGame(
                round=game.round,
                white=identities[game.white].name,
                black=identities[game.black].name,
                result=current.label(system),
                buttons=buttons,
            )
        )
    return sorted(games, key=lambda game: game.round or 0)
