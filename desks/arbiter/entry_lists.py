"""Entrants typed or pasted one to a line."""

from accounts.actors import Actor
from common.findings import Finding, Refusal, text
from common.spreadsheets.cells import to_half_width
from desks.arbiter.entry_lines import EntryLine, parse_line
from players.merged import kept_records
from players.models import Player
from players.names import names_agree
from players.privacy.allowance import count_guesses
from players.privacy.disclosure import FoundPlayer, disclose, seen_by
from tournaments.report import ReportEntrant
from tournaments.validation.contradictions import MAX_PLAYERS, too_big


def parse_entry_list(actor: Actor, typed: str, first_no: int = 1) -> list[ReportEntrant]:
    """Returns an entrant for each line that is not blank, numbered from `first_no`.

    A line with a number alone takes its name from the register, as the actor may see it.
    """
    all_lines = [to_half_width(line).strip() for line in typed.splitlines()]
    lines = {line_number: line for line_number, line in enumerate(all_lines, 1) if line}
    if len(lines) > MAX_PLAYERS:
        raise Refusal(too_big())
    parsed = []
    errors = []
    for no, (line_number, line) in enumerate(lines.items(), first_no):
        try:
            parsed.append(parse_line(no, line))
        except Refusal as refusal:
            where = text("line %(line)s", line=line_number)
            errors.append(Finding("error", "bad-line", refusal.message, where))
    if errors:
        raise Refusal(text("Some lines cannot be read."), errors)
    _recognise_short_numbers(actor, [line for line in parsed if not line.entrant.id])
    entrants = [line.entrant for line in parsed]
    _fill_names_from_register(actor, [entrant for entrant in entrants if not entrant.name])
    return entrants


def _recognise_short_numbers(actor: Actor, lines: list[EntryLine]) -> None:
    """Takes a short figure as the entrant's number only if the register has it under that name.

    Any other is a row number or a rating, and is left out.
    """
    guesses = [f"{line.entrant.name} {each}" for line in lines for each in line.short_figures]
    count_guesses(actor, guesses)
    players = players_by_number([figure for line in lines for figure in line.short_figures])
    for line in lines:
        name = line.entrant.name
        for figure in line.short_figures:
            player = players.get(figure)
            if player and names_agree(name, player.name):
                line.entrant.id = figure


def _fill_names_from_register(actor: Actor, entrants: list[ReportEntrant]) -> None:
    numbers = [entrant.id or "" for entrant in entrants]
    players = players_by_number(numbers)
    for number in numbers:
        if number not in players:
            raise Refusal(text("Nobody in the register has the number %(id)s.", id=number))
    disclose(actor, map(FoundPlayer, players.values()))
    for entrant, number in zip(entrants, numbers, strict=True):
        entrant.name = seen_by(actor, players[number]).name


def players_by_number(numbers: list[str]) -> dict[str, Player]:
    """Returns the players who have those numbers. A merged record's leads to the kept one."""
    records = list(Player.objects.filter(number__among=numbers).select_related("home"))
    kept = kept_records(records)
    return {record.number: kept.get(record.pk, record) for record in records}
