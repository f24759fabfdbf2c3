"""Reading the arbiter's answers from the form that identifies the entrants."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from django.http import QueryDict

from common.findings import Refusal, Text, text
from common.spreadsheets.cells import parse_birth
from players.cells import parse_rating
from players.models import Player
from rating_engine import TITLES
from tournaments.entrants.links import Link
from tournaments.report import ReportEntrant

UNREGISTERED_KINDS = ("newcomer", "guest")


class EntrantAnswer(NamedTuple):
    """One entrant's part of the form, as typed."""

    choice: str  # A player's id, one of UNREGISTERED_KINDS, or blank.
    sex: str = ""
    birth: str = ""
    consent: str = ""
    fmjd: str = ""
    title: str | None = None  # None if the page did not ask, and the file's title stands.
    error: Text | None = None  # Why it could not be saved.


def read_answers(data: QueryDict, entrants: Iterable[ReportEntrant]) -> dict[int, EntrantAnswer]:
    """Returns the answers by start number, for the entrants who have a choice made."""

    def read_fact(fact: str, no: int) -> str:
        own = data.get(f"{fact}-{no}", "").strip()
        # The facts given for all reach only the rows that the page showed below them.
        if own or f"below-all-{no}" not in data:
            return own
        return data.get(f"{fact}-all", "").strip()

    answers = {}
    for entrant in entrants:
        choice = data.get(f"choice-{entrant.no}")
        if choice:
            answers[entrant.no] = EntrantAnswer(
                choice=choice,
                sex=read_fact("sex", entrant.no),
                birth=read_fact("birth", entrant.no),
                consent=read_fact("consent", entrant.no),
                fmjd=read_fact("fmjd", entrant.no),
                title=data.get(f"title-{entrant.no}"),
            )
    return answers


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
