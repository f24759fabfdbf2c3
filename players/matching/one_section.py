"""One section's candidates, for the commands, the API and the check at approval.

These cannot ask a question, so they also list a namesake whose facts differ from the file's.
"""

from collections import Counter
from collections.abc import Collection, Mapping

from players.matching.candidates import MOST_CANDIDATES, Candidate, Match, link_entrants
from players.matching.details import one_extends_other
from players.matching.evidence.clues import CONTRADICTING, Clue, weigh
from players.matching.evidence.deciding import Lead, People, decide, likelihood, only_fitting
from players.matching.evidence.profiles import Profile, profiles_of_entries
from players.matching.evidence.records import read_records
from players.matching.sections import EntrantKey, SectionEntrant, SectionToMatch
from players.merged import players_by_id
from players.models import Player
from players.names import same_spelling


def match_section(section: SectionToMatch) -> dict[int, Match]:
    """Returns a match for each entrant, by start number. Players come with their `home`."""
    entrants = {entrant.no: entrant for entrant in section.entrants}
    matches = dict(zip(entrants, link_entrants(section.entrants), strict=True))
    profiles = profiles_of_entries([section])
    entries = {no: profiles[EntrantKey(0, no)] for no in entrants if not matches[no].player}
    if not entries:
        return matches
    linked_ids = {match.player.pk for match in matches.values() if match.player}
    found = read_records(entries.values(), also=[])
    records = [record for pk, record in found.items() if pk not in linked_ids]

    people = People(records)
    leads = {no: _leads_on_any_day(people, entry) for no, entry in entries.items()}
    chosen = _only_fits(leads) | _sure_records(entries, records)
    listed = {no: _leads_to_list(entrants[no], leads[no], chosen.get(no)) for no in entries}
    player_ids = {lead.person.player_id for each in listed.values() for lead in each}
    players = players_by_id(filter(None, player_ids))
    for no in entries:
        match = matches[no]
        is_id_disputed = bool(match.candidates)
        match.unambiguous = no in chosen and not is_id_disputed
        _add_candidates(match, entrants[no], listed[no], players)
    return matches


def _leads_on_any_day(people: People, entry: Profile) -> list[Lead]:
    """A rapid and a blitz may share their days, and a command cannot ask which it is."""
    leads = []
    for lead in people.compare(entry):
        clues = lead.clues - {Clue.SAME_DAY}
        leads.append(Lead(lead.person, clues, weigh(clues)))
    return sorted(leads, key=likelihood, reverse=True)


def _only_fits(leads: Mapping[int, list[Lead]]) -> dict[int, Profile]:
    """Returns the one record that fits each entrant, where it fits no other entrant."""
    uncontradicted = {
        no: [lead for lead in each if not lead.clues & CONTRADICTING] for no, each in leads.items()
    }
    entrants_fitted: Counter[Profile] = Counter()
    for each in uncontradicted.values():
        entrants_fitted.update(lead.person for lead in each if Clue.SAME_NAME in lead.clues)
    fits = {}
    for no, each in uncontradicted.items():
        fit = only_fitting(each, doubts={Clue.OTHER_SCHOOL})
        if fit and fit.standing and entrants_fitted[fit.person] == 1:
            fits[no] = fit.person
    return fits


def _sure_records(
    entries: Mapping[int, Profile], records: Collection[Profile]
) -> dict[int, Profile]:
    """The records take in their entries here, so nothing is compared with them afterwards."""
    return {
        key.no: ruling.person
        for ruling in decide(entries.values(), records)
        for key in ruling.entries.keys
        if ruling.person and ruling.person.player_id
    }


def _leads_to_list(
    entrant: SectionEntrant, leads: list[Lead], chosen: Profile | None
) -> list[Lead]:
    def rank(lead: Lead) -> tuple[bool, ...]:
        return (
            lead.person is not chosen,
            _differs(entrant, lead),
            not any(same_spelling(entrant.name, name) for name in lead.person.names),
            Clue.SAME_NAME not in lead.clues,
            Clue.SAME_BIRTH_DATE not in lead.clues,
            Clue.SAME_BIRTH_YEAR not in lead.clues,
            not (entrant.region and _is_from(entrant.region, lead.person)),
        )

    listed = [lead for lead in leads if lead.standing or _may_show_a_slip(entrant, lead)]
    return sorted(listed, key=rank)[:MOST_CANDIDATES]


def _is_from(region: str, person: Profile) -> bool:
    return any(one_extends_other(region, home) for home in person.regions)


def _may_show_a_slip(entrant: SectionEntrant, lead: Lead) -> bool:
    """Says whether the name fits, so that a fact which differs may be the file's mistake."""
    sounds_right = Clue.SAME_SOUND in lead.clues and Clue.OTHER_BIRTH not in lead.clues
    return _differs(entrant, lead) and (Clue.SAME_NAME in lead.clues or sounds_right)


def _differs(entrant: SectionEntrant, lead: Lead) -> bool:
    """Says whether the entrant's own row, and not the title, gives another sex, birth or ID."""
    has_other_sex = bool(entrant.sex) and Clue.OTHER_SEX in lead.clues
    return has_other_sex or bool(lead.clues & {Clue.OTHER_BIRTH, Clue.OTHER_ID})


def _add_candidates(
    match: Match, entrant: SectionEntrant, leads: list[Lead], players: Mapping[int, Player]
) -> None:
    """Lists each player once, with those who differ from the file last."""
    candidates = {candidate.player: candidate for candidate in match.candidates}
    for lead in leads:
        assert lead.person.player_id
        player = players[lead.person.player_id]
        candidate = Candidate(player, holds_id=False, differs=_differs(entrant, lead))
        candidates.setdefault(player, candidate)
    match.candidates = sorted(candidates.values(), key=lambda candidate: candidate.differs)
