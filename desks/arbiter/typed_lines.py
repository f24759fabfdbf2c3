"""Players typed or pasted one to a line: a name, then his sex, birth year and number in any order."""

import re

from common.findings import Finding, Refusal, text
from common.spreadsheets.cells import narrow, parse_birth, parse_sex, tidy_name
from players.models import Player
from tournaments.report import ReportEntrant
from tournaments.validation.contradictions import MAX_PLAYERS, too_big

# A space parts two cells only beside a number or a sex: names have spaces of their own.
_BETWEEN_CELLS = re.compile(r"\s*[\t,;、]\s*|\s+(?=[男女MF](?:\s|$|[,;、])|\S*[0-9])|(?<=[0-9])\s+")
_BIRTH = re.compile(r"(19|20)[0-9]{2}([-/.年].*)?")
_SEX = re.compile(r"[男女]|[mfw]|(fe)?male", re.IGNORECASE)
LONGEST_LINE = 200


def entrants_in(lines: str, first_no: int = 1) -> list[ReportEntrant]:
    """A line with a number alone takes its name from the register."""
    numbered = [
        (index, line)
        for index, line in enumerate(map(narrow, lines.splitlines()), 1)
        if line.strip()
    ]
    if len(numbered) > MAX_PLAYERS:
        raise Refusal(too_big())
    entrants, faults = [], []
    for no, (index, line) in enumerate(numbered, first_no):
        try:
            entrants.append(_entrant(no, line.strip()))
        except Refusal as refusal:
            faults.append(
                Finding("error", "bad-line", refusal.message, text("line %(line)s", line=index))
            )
    if faults:
        raise Refusal(text("Some lines cannot be read."), faults)
    _name_from_register([entrant for entrant in entrants if not entrant.name])
    return entrants


def _name_from_register(entrants: list[ReportEntrant]) -> None:
    names = dict(
        Player.objects.filter(number__among=[each.id for each in entrants]).values_list(
            "number", "name"
        )
    )
    for entrant in entrants:
        if entrant.id is None or entrant.id not in names:
            raise Refusal(text("Nobody in the register has the number %(id)s.", id=entrant.id))
        entrant.name = names[entrant.id]


def _entrant(no: int, line: str) -> ReportEntrant:
    unclear = Refusal(
        text("Give one player a line: name, sex, birth year, number in the register.")
    )
    if len(line) > LONGEST_LINE:
        raise unclear
    cells = [cell for cell in _BETWEEN_CELLS.split(line) if cell]
    sexes = [cell for cell in cells if _SEX.fullmatch(cell)]
    births = [cell for cell in cells if _BIRTH.fullmatch(cell) and len(cells) > 1]
    numbers = [cell for cell in cells if re.search("[0-9]", cell) and cell not in births]
    names = [cell for cell in cells if cell not in sexes + births + numbers]
    is_western = all(name.isascii() for name in names)  # "Short, Nigel" is one name.
    if (
        max(map(len, (sexes, births, numbers))) > 1
        or len(names) > 1 + is_western
        or not (names or numbers)
    ):
        raise unclear
    return ReportEntrant(
        no=no,
        name=tidy_name(", ".join(names)),
        sex=parse_sex(sexes[0]) if sexes else None,
        birth_date=parse_birth(births[0]) if births else None,
        id=numbers[0] if numbers else None,
    )
