"""The matcher's one entry point: `identify` says who a batch of sections' entrants are."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from accounts.actors import Actor
from common.findings import Text, text
from players.matching.by_id import find_holders
from players.matching.candidates import MOST_CANDIDATES, Match, link_by_id
from players.matching.evidence.clues import (
    CONTRADICTING,
    DOUBTFUL,
    SUPPORTING,
    Clue,
    Standing,
    in_words,
)
from players.matching.evidence.deciding import Lead, Ruling, decide, only_fitting
from players.matching.evidence.profiles import Profile, profiles_of_entries
from players.matching.evidence.records import read_records
from players.matching.lookups import as_guess
from players.matching.sections import EntrantKey, SectionEntrant, SectionToMatch
from players.merged import kept_ids, players_by_id
from players.models import Player
from players.names import names_agree
from players.privacy.allowance import count_guesses
from players.privacy.disclosure import FoundPlayer, disclose, keeps_record, seen_by

# These say nothing of a record that its public page, or the user's own file, does not.
_OPEN_CLUES = {
    Clue.SAME_NAME,
    Clue.SAME_SOUND,
    Clue.NEAR_NAME,
    Clue.OTHER_NAME,
    Clue.SETTLED,
    Clue.SAME_ID,
    Clue.SEX_FITS,
    Clue.OTHER_SEX,
    Clue.SAME_SECTION,
}


class Suggestion(NamedTuple):
    """A registered player, or one of the batch's newcomers, with the evidence in words."""

    player: Player | None  # As the actor may see them, so never for saving.
    newcomer: int | None  # From 1, and the same wherever that newcomer recurs.
    evidence: list[Text]


class Identification(NamedTuple):
    """Who some entrants are. If nobody is sure, one answer settles them all."""

    entrants: list[EntrantKey]
    sure: Suggestion | None
    candidates: list[Suggestion]  # For a question, the likeliest first. There may be none.
    only_fit: Suggestion | None = None  # A candidate whom little but the name speaks for.
    is_linked: bool = False  # An answer, number or ID made it sure, and nothing was weighed.
    problem: Text | None = None  # Why the first entrant's number or ID made no link.


def identify(actor: Actor, sections: Sequence[SectionToMatch]) -> list[Identification]:
    """Returns identifications that cover each entrant once, in order. It stores nothing.

    The look-up counts towards the actor's allowance, and all that it returns is safe to show them.
    """
    entrants = {
        EntrantKey(position, entrant.no): entrant
        for position, section in enumerate(sections)
        for entrant in section.entrants
    }
    count_guesses(actor, map(_as_guess, entrants.values()))
    holders = find_holders(list(entrants.values()))
    matches = {key: link_by_id(entrant, holders) for key, entrant in entrants.items()}
    rulings = sorted(_rule(sections, matches), key=lambda ruling: min(ruling.entries.keys))

    newcomers: dict[Profile, int] = {}
    for ruling in rulings:
        if ruling.person and not ruling.person.player_id:
            newcomers.setdefault(ruling.person, len(newcomers) + 1)
    shown = [_leads_to_show(ruling) for ruling in rulings]
    player_ids = {lead.person.player_id for leads in shown for lead in leads}
    players = players_by_id(filter(None, player_ids))

    identifications = []
    found = []
    for ruling, leads in zip(rulings, shown, strict=True):
        keys = sorted(ruling.entries.keys)
        name = entrants[keys[0]].name
        suggestions = []
        for lead in leads:
            if lead.person.player_id:
                found.append(FoundPlayer(players[lead.person.player_id], name))
                suggestions.append(_suggest_player(actor, found[-1], lead.clues))
            else:
                suggestions.append(Suggestion(None, newcomers[lead.person], in_words(lead.clues)))
        identifications.append(_identification(ruling, suggestions, matches[keys[0]].problem))
    disclose(actor, found)
    return identifications


def _identification(
    ruling: Ruling, suggestions: list[Suggestion], problem: Text | None
) -> Identification:
    keys = sorted(ruling.entries.keys)
    if ruling.person:
        return Identification(
            keys, sure=suggestions[0], candidates=[], is_linked=ruling.is_linked, problem=problem
        )
    fit = only_fitting(ruling.leads)
    fitting = (each for lead, each in zip(ruling.leads, suggestions, strict=False) if lead is fit)
    return Identification(
        keys, sure=None, candidates=suggestions, only_fit=next(fitting, None), problem=problem
    )


def _rule(sections: Sequence[SectionToMatch], matches: Mapping[EntrantKey, Match]) -> list[Ruling]:
    """Takes the links that answers, numbers and IDs make, and has the rest decided."""
    entries = profiles_of_entries(sections)
    answers = {
        EntrantKey(position, no): player_id
        for position, section in enumerate(sections)
        for no, player_id in section.linked.items()
        if EntrantKey(position, no) in entries
    }
    kept = kept_ids(answers.values())
    id_holders = [player.pk for match in matches.values() for player in match.players]
    records = read_records(entries.values(), also=[*kept.values(), *id_holders])

    rulings = [
        _link(entries.pop(key), records[kept[player_id]], Clue.SETTLED)
        for key, player_id in answers.items()
    ]
    disputed = {}
    for key, match in matches.items():
        if key not in entries or not match.players:
            continue
        if match.player and _is_free(records[match.player.pk], key):
            rulings.append(_link(entries.pop(key), records[match.player.pk], Clue.SAME_ID))
        else:
            disputed[key] = entries.pop(key)
    for ruling in decide(entries.values(), records.values(), doubted=disputed.values()):
        key = ruling.entries.keys[0]
        if key in disputed and not ruling.person:
            ruling.leads.extend(_id_leads(matches[key], records, ruling.leads))
        rulings.append(ruling)
    return rulings


def _is_free(record: Profile, key: EntrantKey) -> bool:
    return all(taken.section != key.section for taken in record.keys)


def _link(entry: Profile, record: Profile, clue: Clue) -> Ruling:
    record.absorb(entry)
    return Ruling(entry, record, [Lead(record, {clue}, Standing.SURE)], is_linked=True)


def _id_leads(match: Match, records: Mapping[int, Profile], listed: list[Lead]) -> list[Lead]:
    """Returns those who hold the entrant's number or ID, though that made no link."""
    people = {lead.person for lead in listed}
    holders = [records[player.pk] for player in dict.fromkeys(match.players)]
    return [Lead(each, {Clue.SAME_ID}, Standing.POSSIBLE) for each in holders if each not in people]


def _leads_to_show(ruling: Ruling) -> list[Lead]:
    if not ruling.person:
        return ruling.leads[:MOST_CANDIDATES]
    return ruling.leads[:1] or [Lead(ruling.person, set(), Standing.SURE)]


def _suggest_player(actor: Actor, found: FoundPlayer, clues: Set[Clue]) -> Suggestion:
    """Only the player's own officers learn which private fact agrees or differs."""
    seen = seen_by(actor, found.player, found.given_name)
    evidence = []
    if Clue.SAME_NAME in clues and not names_agree(found.given_name, found.player.name):
        evidence.append(text("The name differs, but this player has been entered under it."))
        clues = clues - {Clue.SAME_NAME}
    if keeps_record(actor, found.player):
        return Suggestion(seen, None, evidence + in_words(clues))
    evidence += in_words(clues & _OPEN_CLUES)
    private = clues - _OPEN_CLUES
    if private & CONTRADICTING:
        evidence.append(text("Another detail does not fit."))
    elif private & SUPPORTING:
        evidence.append(text("Another detail agrees."))
    elif private & {Clue.OTHER_CLUB, *DOUBTFUL}:
        evidence.append(text("Another detail differs, as it may for the same person."))
    return Suggestion(seen, None, evidence)


def _as_guess(entrant: SectionEntrant) -> str:
    """Another club with the same name is another guess."""
    return as_guess(entrant) + (entrant.club or "")
