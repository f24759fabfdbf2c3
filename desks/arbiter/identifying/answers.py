"""Reading the arbiter's answers from the form that identifies the entrants."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.http import QueryDict

from common.findings import Refusal, Text, text
from common.spreadsheets.cells import parse_birth
from players.facts.cells import parse_rating
from players.matching.section_titles import sex_in_title
from players.models import Player
from rating_engine import TITLES
from tournaments.entrants.candidates import full_title
from tournaments.entrants.links import Link
from tournaments.entrants.participants import Participant, ParticipantDecision
from tournaments.report import ReportEntrant

UNREGISTERED_KINDS = ("newcomer", "guest")
SAME_AS = "same-"  # Before the key of another participant who is this person.


class EntrantAnswer(NamedTuple):
    """One entrant's part of the form, as typed."""

    choice: str  # A player's id, one of UNREGISTERED_KINDS, SAME_AS and a key, or blank.
    sex: str = ""
    birth: str = ""
    consent: str = ""
    fmjd: str = ""
    title: str | None = None  # None if the page did not ask, and the file's title stands.
    error: Text | None = None  # Why it could not be saved.


def read_answers(data: QueryDict, keys: Iterable[int]) -> dict[int, EntrantAnswer]:
    """Returns the answers by participant's key, for those who have a choice made."""

    def read_fact(fact: str, no: int) -> str:
        own = data.get(f"{fact}-{no}", "").strip()
        # The facts given for all reach only the rows that the page showed below them.
        if own or f"below-all-{no}" not in data:
            return own
        return data.get(f"{fact}-all", "").strip()

    answers = {}
    for key in keys:
        choice = data.get(f"choice-{key}")
        if not choice and "confirm_candidates" in data:
            choice = data.get(f"only-fit-{key}")
        if not choice and f"apart-{key}" in data:
            choice = "newcomer"
        if choice:
            answers[key] = EntrantAnswer(
                choice=choice,
                sex=read_fact("sex", key),
                birth=read_fact("birth", key),
                consent=read_fact("consent", key),
                fmjd=read_fact("fmjd", key),
                title=data.get(f"title-{key}"),
            )
    return answers


def decide_by_answers(
    data: QueryDict, participants: Mapping[int, Participant], answers: dict[int, EntrantAnswer]
) -> list[ParticipantDecision]:
    """Returns a decision for each person, and puts its error into each answer that has one."""
    by_text = {str(key): participant for key, participant in participants.items()}
    decisions: dict[int, ParticipantDecision] = {}
    # An answer that points to another comes after it.
    for key in sorted(answers, key=lambda key: (answers[key].choice.startswith(SAME_AS), key)):
        answer = answers[key]
        also = [by_text[each] for each in data.get(f"also-{key}", "").split() if each in by_text]
        is_apart = bool(also) and f"apart-{key}" in data
        covered = [participants[key]] if is_apart else [participants[key], *also]
        try:
            if is_apart and not _as_one_newcomer(also).link.sex:
                raise Refusal(text("Confirm them as one newcomer first, and then part them."))
            if answer.choice.startswith(SAME_AS):
                decision = _decision_on(by_text.get(answer.choice.removeprefix(SAME_AS)), decisions)
            else:
                link = link_for(answer, participants[key].identity.entrant)
                decision = ParticipantDecision([], link, is_apart)
        except Refusal as refusal:
            answers[key] = answer._replace(error=refusal.message)
            continue
        decision.participants.extend(covered)
        decisions |= {participant.key: decision for participant in covered}
        if is_apart:
            decisions[also[0].key] = _as_one_newcomer(also)
    return list({id(decision): decision for decision in decisions.values()}.values())


def _as_one_newcomer(others: list[Participant]) -> ParticipantDecision:
    """Keeps the entries that one was parted from as a newcomer, or the matcher would join them."""
    entered = [each.link for each in others if each.link]
    as_in_file = Link.as_in_file("newcomer", others[0].identity.entrant, sex_in_titles(others))
    return ParticipantDecision(others, entered[0] if entered else as_in_file, is_apart=True)


def sex_in_titles(participants: Iterable[Participant]) -> str:
    """Returns the sex that the titles of one person's sections give, or a blank."""
    titles = {sex_in_title(full_title(each.submission)) for each in participants}
    # A girl may play among the boys, but no boy among the girls.
    return next((sex for sex in ("F", "M") if sex in titles), "")


def _decision_on(
    other: Participant | None, decisions: Mapping[int, ParticipantDecision]
) -> ParticipantDecision:
    if other and other.key in decisions:
        return decisions[other.key]
    if other and other.link:
        return ParticipantDecision([other], other.link)
    raise Refusal(text("Say who that other entrant is first."))


def parse_player_id(value: str) -> int | None:
    """Returns the id, or None if the value is not one."""
    return int(value) if re.fullmatch("[0-9]{1,9}", value) else None


def link_for(answer: EntrantAnswer, entrant: ReportEntrant) -> Link:
    """Returns the link that the answer asks for. Refuses an incomplete or faulty answer."""
    player_id = parse_player_id(answer.choice)
    if player_id is not None:
        return Link(kind="player", player=player_id)
    if answer.choice not in UNREGISTERED_KINDS or answer.sex not in Player.Sex.values:
        raise Refusal(text("Choose the sex."))
    if answer.title and answer.title not in TITLES:
        raise Refusal(text("Choose one of the titles offered."))
    in_file = Link.as_in_file("newcomer", entrant)
    is_guest = answer.choice == "guest"
    return Link(
        kind="guest" if is_guest else "newcomer",
        sex=answer.sex,
        birth_date=parse_birth(answer.birth) if answer.birth else "",
        consent=answer.consent if answer.consent in Player.Consent.values else "",
        title=in_file.title if answer.title is None else answer.title,
        number="" if is_guest else in_file.number,
        fmjd=parse_rating(answer.fmjd) if answer.fmjd else None,
    )
