"""Corrects what history holds about a player: the facts that approval copied, or an opening row."""

from typing import Any

from accounts.actors import Actor
from accounts.models import Permission
from common.findings import Refusal, text
from common.spreadsheets.cells import parse_sex
from players.facts.cells import parse_title
from players.models import Player
from players.register import edit_player
from publication.corrections.inputs import (
    AuditSubject,
    HistoryEditor,
    approvals_of,
    entrant_in,
    opening_lists,
    read_entry,
)
from publication.corrections.moved_adjustments import correct_sex_in_adjustments
from publication.corrections.requests import FixFacts, FixOpening
from rating_engine import RULEBOOKS
from ratings.opening.loading import OpeningRow
from ratings.systems import lock_system, lock_systems
from tournaments.amendments import timeline_of


def player_to_correct(actor: Actor, number: str) -> Player:
    """Returns the player with this number. Refuses one who is merged, or is not the actor's."""
    player = Player.objects.filter(number=number).select_related("home", "merged_into").first()
    if player is None:
        raise Refusal(text("Nobody in the register has the number %(id)s.", id=number))
    actor.require(Permission.REGISTER, path=player.home.path)
    if player.merged_into:
        message = text(
            "%(id)s was merged into %(kept)s. Change that record.",
            id=number,
            kept=player.merged_into,
        )
        raise Refusal(message)
    return player


def correct_facts(editor: HistoryEditor, request: FixFacts) -> AuditSubject:
    """Corrects a player's sex everywhere, and the other facts in the chosen events (rules G17)."""
    lock_systems()
    player = player_to_correct(editor.actor, request.player)
    lasting_facts: dict[str, Any] = {}
    if request.sex is not None:
        lasting_facts["female"] = parse_sex(request.sex) == Player.Sex.FEMALE

    approvals = list(approvals_of(player.pk))
    not_entered = set(request.tournaments) - {approval.pk for approval in approvals}
    if not_entered:
        message = text(
            "%(number)s is not in approved event %(id)s.", number=player.number, id=min(not_entered)
        )
        raise Refusal(message)
    for approval in approvals:
        facts = dict(lasting_facts)
        if approval.pk in request.tournaments:
            facts |= _facts_for_event(request, approval.system)
        entrant = entrant_in(approval, player.pk)
        assert entrant is not None
        editor.set_entrants(approval, [entrant.replace(**facts)])

    if request.sex is not None:
        edit_player(editor.actor, player.number, editor.reason, sex=request.sex)
        correct_sex_in_adjustments(editor, player, female=lasting_facts["female"])
        for opening in opening_lists():
            entry = read_entry(opening, player.pk)
            if entry:
                editor.set_opening_entry(opening, player.pk, entry.replace(**lasting_facts))
    summary = text("Corrected the details of %(id)s in past events.", id=player.number)
    return AuditSubject.of_player(player, summary)


def _facts_for_event(request: FixFacts, system: str) -> dict[str, Any]:
    """Returns the requested facts that this system uses, under the names that `Entrant` has."""
    rulebook = RULEBOOKS[system]
    facts: dict[str, Any] = {}
    if request.title is not None:
        facts["title"] = parse_title(request.title) if request.title else ""
    if request.outside is not None and rulebook.outside_rating:
        facts["outside"] = request.outside or None
    if request.registered is not None and rulebook.needs_registration:
        facts["registered"] = request.registered
    return facts


def correct_opening_entry(editor: HistoryEditor, request: FixOpening) -> AuditSubject:
    """Adds, changes or removes one player's entry on an opening list."""
    editor.actor.require(Permission.APPROVAL, request.system)
    lock_system(request.system)
    player = player_to_correct(editor.actor, request.player)
    opening = opening_lists().filter(system=request.system).first()
    if opening is None:
        raise Refusal(text("This system has no opening list."))
    old_entry = read_entry(opening, player.pk)

    # A later day that came with the list stands as given (rules G15), so it may be kept.
    is_same_day = old_entry is not None and request.last_played == old_entry.last_played
    if request.last_played and request.last_played > opening.date and not is_same_day:
        message = text(
            "The last game cannot be after the opening list's date, %(date)s.", date=opening.date
        )
        raise Refusal(message)

    new_entry = None
    if request.rating is not None:
        row = OpeningRow(
            player=player.pk,
            female=old_entry.female if old_entry else player.sex == Player.Sex.FEMALE,
            rating=request.rating,
            games=request.games,
            last_played=request.last_played,
            inactive=request.inactive,
        )
        new_entry = row.as_entry(timeline_of(opening.system), opening.date)
        if old_entry and is_same_day:  # The form repeats an assumed date, which stays assumed.
            memory = new_entry.memory.replace(has_given_date=old_entry.memory.has_given_date)
            new_entry = new_entry.replace(memory=memory)
    editor.set_opening_entry(opening, player.pk, new_entry)
    summary = text("Corrected the opening entry of %(id)s.", id=player.number)
    return AuditSubject.of_player(player, summary)
