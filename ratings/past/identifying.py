"""Decides which registered players the lines of an older list or event are.

A match that is not sure counts only when it is confirmed. Nobody is registered.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from accounts.actors import Actor
from common.findings import Finding, Refusal, text
from players.matching.by_id import ClaimedId, IdHolder
from players.matching.lists import RowMatch, match_rows
from players.matching.sections import SectionToMatch
from players.merged import kept_ids, kept_records
from players.models import Player
from ratings.models import PastRecord
from ratings.past.sources import PastLine, PastSource
from tournaments.report import ReportEntrant

LEAVE_OUT = "/none"  # No number has a slash.


class PastAnswers(NamedTuple):
    """What an officer has said of the lines that no number or ID links."""

    by_line: Mapping[int, str] = {}  # A candidate's number, or `LEAVE_OUT`.
    confirm_candidates: bool = False  # Takes the only player who fits.
    leave_out: bool = False  # Loads the record without those who are still unidentified.
    ask_sure: bool = False  # A page shows even the sure matches, to be confirmed.


class UnidentifiedLine(NamedTuple):
    position: int  # Among the source's lines.
    line: PastLine
    match: RowMatch

    def as_finding(self) -> Finding:
        described = self.match.describe_candidates()
        name = self.line.name or self.line.id
        if self.match.problem:
            message = self.match.problem
        elif described:
            message = text("%(name)s may be: %(candidates)s.", name=name, candidates=described)
        else:
            message = text("%(name)s is not in the register.", name=name)
        return Finding("note", "unidentified", message, self.line.where)


class IdentifiedLines(NamedTuple):
    players: dict[int, Player]  # By the line's position.
    unidentified: list[UnidentifiedLine]


def identify_lines(actor: Actor, source: PastSource, answers: PastAnswers) -> IdentifiedLines:
    """Returns each line's player, and the lines that have none. Refuses a player given twice."""
    players = _players_by_number(source.lines)
    taken = set(kept_ids(player.pk for player in players.values()).values())
    rest = {position: line for position, line in enumerate(source.lines) if position not in players}
    named = {position: line for position, line in rest.items() if line.name}
    matches = match_rows(actor, _as_section(source, named))

    unidentified = []
    for position, line in rest.items():
        found = matches.get(position, RowMatch(candidates=[]))
        match = found.without(taken)
        if found.is_linked:
            player = found.sure
        else:
            player = _answered_player(match, answers.by_line.get(position), answers)
        if player:
            players[position] = player
        else:
            unidentified.append(UnidentifiedLine(position, line, match))
    _refuse_repeats(source, players)
    return IdentifiedLines(players, unidentified)


def _players_by_number(lines: Sequence[PastLine]) -> dict[int, Player]:
    """Returns the very record that each number names, so that undoing a merge needs no repair."""
    found = Player.objects.filter(number__among={line.id for line in lines if line.id})
    records = {record.number: record for record in found}
    kept = kept_records(records.values())
    players = {}
    for position, line in enumerate(lines):
        record = records.get(line.id or "")
        if record is None:
            continue
        holder = IdHolder(record, kept.get(record.pk, record))
        if not line.name or holder.answers_to(line.name, ClaimedId("number", record.number)):
            players[position] = record
    return players


def _as_section(source: PastSource, lines: Mapping[int, PastLine]) -> SectionToMatch:
    """Returns the lines as entrants, numbered by their positions."""
    entrants = [
        ReportEntrant(
            no=position,
            name=line.name,
            id=line.id,
            sex=line.sex,
            birth_date=line.birth_date,
            fide_id=line.fide_id,
            fmjd_id=line.fmjd_id,
            club=line.club,
        )
        for position, line in lines.items()
    ]
    if source.kind == PastRecord.Kind.LIST:
        return SectionToMatch(entrants)
    return SectionToMatch(entrants, source.name, start=source.start or source.date, end=source.date)


def _answered_player(match: RowMatch, answer: str | None, answers: PastAnswers) -> Player | None:
    if answer:
        return match.player_numbered(answer)
    if answers.confirm_candidates:
        return match.only_fit
    return None if answers.ask_sure else match.sure


def _refuse_repeats(source: PastSource, players: Mapping[int, Player]) -> None:
    """Refuses two lines for one player. A list may have both numbers of a merged player."""
    is_event = source.kind == PastRecord.Kind.EVENT
    kept = kept_ids(player.pk for player in players.values()) if is_event else {}
    seen = set()
    errors = []
    for position, player in sorted(players.items()):
        person = kept.get(player.pk, player.pk)
        if person in seen:
            message = text("Two entrants lead to the same player, %(id)s.", id=player.number)
            errors.append(Finding("error", "repeated", message, source.lines[position].where))
        seen.add(person)
    if errors:
        raise Refusal(text("A player cannot appear twice."), errors)
