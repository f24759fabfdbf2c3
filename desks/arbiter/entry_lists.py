"""Entrants typed or pasted one to a line: a name, and a sex, birth year and number in any order."""

import re

from common.findings import Finding, Refusal, text
from common.spreadsheets.cells import parse_birth, parse_sex, tidy_name, to_half_width
from players.models import Player
from tournaments.report import ReportEntrant
from tournaments.validation.contradictions import MAX_PLAYERS, too_big

# A space separates two cells only beside a number or a sex: names have spaces of their own.
_BETWEEN_CELLS = re.compile(r"\s*[\t,;、]\s*|\s+(?=[男女MF](?:\s|$|[,;、])|\S*[0-9])|(?<=[0-9])\s+")
_BIRTH = re.compile(r"(19|20)[0-9]{2}([-/.年].*)?")
_SEX = re.compile(r"[男女]|[mfw]|(fe)?male", re.IGNORECASE)
MAX_LINE_LENGTH = 200
UNCLEAR_LINE = text("Give one player a line: name, sex, birth year, number in the register.")


def parse_entry_list(typed: str, first_no: int = 1) -> list[ReportEntrant]:
    """Returns an entrant for each line that is not blank, numbered from `first_no`.

    A line with a number alone takes its name from the register.
    """
    all_lines = [to_half_width(line).strip() for line in typed.splitlines()]
    lines = {line_number: line for line_number, line in enumerate(all_lines, 1) if line}
    if len(lines) > MAX_PLAYERS:
        raise Refusal(too_big())
    entrants = []
    errors = []
    for no, (line_number, line) in enumerate(lines.items(), first_no):
        try:
            entrants.append(_parse_line(no, line))
        except Refusal as refusal:
            where = text("line %(line)s", line=line_number)
            errors.append(Finding("error", "bad-line", refusal.message, where))
    if errors:
        raise Refusal(text("Some lines cannot be read."), errors)
    _fill_names_from_register([entrant for entrant in entrants if not entrant.name])
    return entrants


def _fill_names_from_register(entrants: list[ReportEntrant]) -> None:
    players = Player.objects.filter(number__among=[entrant.id for entrant in entrants])
    names = dict(players.values_list("number", "name"))
    for entrant in entrants:
        if entrant.id is None or entrant.id not in names:
            raise Refusal(text("Nobody in the register has the number %(id)s.", id=entrant.id))
        entrant.name = names[entrant.id]


def _parse_line(no: int, line: str) -> ReportEntrant:
    if len(line) > MAX_LINE_LENGTH:
        raise Refusal(UNCLEAR_LINE)
    cells = [cell for cell in _BETWEEN_CELLS.split(line) if cell]
    sexes = [cell for cell in cells if _SEX.fullmatch(cell)]
    births = [cell for cell in cells if _BIRTH.fullmatch(cell) and len(cells) > 1]
    numbers = [cell for cell in cells if re.search("[0-9]", cell) and cell not in births]
    names = [cell for cell in cells if cell not in sexes + births + numbers]
    max_names = 2 if all(name.isascii() for name in names) else 1  # "Short, Nigel" is one name.
    if len(sexes) > 1 or len(births) > 1 or len(numbers) > 1 or len(names) > max_names:
        raise Refusal(UNCLEAR_LINE)
    if not names and not numbers:
        raise Refusal(UNCLEAR_LINE)
    return ReportEntrant(
        no=no,
        name=tidy_name(", ".join(names)),
        sex=parse_sex(sexes[0]) if sexes else None,
        birth_date=parse_birth(births[0]) if births else None,
        id=numbers[0] if numbers else None,
    )
