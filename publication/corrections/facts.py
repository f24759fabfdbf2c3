"""Mending what history holds about one player: the facts that approvals copied, or his opening entry."""

from accounts.actors import Actor
from common.findings import Refusal, text
from common.spreadsheets.cells import parse_sex
from players.cells import parse_title
from players.models import Player
from players.register import edit_player
from publication.corrections.inputs import Inputs, Subject, approvals_of, entrant_in, opening_lists
from publication.corrections.requests import FixFacts, FixOpening
from rating_engine import RULEBOOKS
from ratings.opening.loading import OpeningRow
from ratings.storage.lists import read_standings
from ratings.systems import lock_system, lock_systems


def player_to_correct(actor: Actor, number: str) -> Player:
    player = Player.objects.filter(number=number).select_related("home", "merged_into").first()
    if player is None:
        raise Refusal(text("Nobody in the register has the number %(id)s.", id=number))
    actor.require_officer(path=player.home.path)
    if player.merged_into:
        raise Refusal(
            text(
                "%(id)s was merged into %(kept)s. Change that record.",
                id=number,
                kept=player.merged_into,
            )
        )
    return player


def mend_facts(inputs: Inputs, request: FixFacts) -> Subject:
    lock_systems()
    player = player_to_correct(inputs.actor, request.player)
    everywhere: dict = (
        {} if request.sex is None else {"female": parse_sex(request.sex) == Player.Sex.FEMALE}
    )
    approvals = list(approvals_of(player.pk))
    if foreign := set(request.tournaments) - {approval.pk for approval in approvals}:
        raise Refusal(
            text(
                "%(number)s is not in approved event %(id)s.", number=player.number, id=min(foreign)
            )
        )
    for approval in approvals:
        entrant = entrant_in(approval, player.pk)
        assert entrant is not None
        here = _event_facts(request, approval.system) if approval.pk in request.tournaments else {}
        inputs.set_entrants(approval, [entrant._replace(**everywhere, **here)])
    if everywhere:
        edit_player(inputs.actor, player.number, inputs.reason, sex=request.sex)
        for opening in opening_lists():
            if entry := read_standings(opening, [player.pk]).get(player.pk):
                inputs.set_opening(opening, player.pk, entry._replace(female=everywhere["female"]))
    summary = text("Corrected the details of %(id)s in past events.", id=player.number)
    return Subject(summary, f"player:{player.number}", player.home.path)


def _event_facts(request: FixFacts, system: str) -> dict:
    rulebook, facts = RULEBOOKS[system], dict[str, object]()
    if request.title is not None:
        facts["title"] = parse_title(request.title) if request.title else ""
    if request.outside is not None and rulebook.outside_rating:
        facts["outside"] = request.outside or None
    if request.registered is not None and rulebook.registration:
        facts["registered"] = request.registered
    return facts


def mend_opening(inputs: Inputs, request: FixOpening) -> Subject:
    inputs.actor.require_officer(request.system)
    lock_system(request.system)
    player = player_to_correct(inputs.actor, request.player)
    if not (opening := opening_lists().filter(system=request.system).first()):
        raise Refusal(text("This system has no opening list."))
    old = read_standings(opening, [player.pk]).get(player.pk)
    # A later day that came with the list stands as given (rules G15), so it must not bar mending the rest.
    is_as_given = old is not None and request.last_played == old.last_played
    if request.last_played and request.last_played > opening.date and not is_as_given:
        raise Refusal(
            text(
                "The last game cannot be after the opening list's date, %(date)s.",
                date=opening.date,
            )
        )
    standing = None
    if request.rating is not None:
        female = old.female if old else player.sex == Player.Sex.FEMALE
        row = OpeningRow(
            player.pk, female, request.rating, request.games, request.last_played, request.inactive
        )
        standing = row.standing(opening.date)
    inputs.set_opening(opening, player.pk, standing)
    summary = text("Corrected the opening entry of %(id)s.", id=player.number)
    return Subject(summary, f"player:{player.number}", player.home.path)
