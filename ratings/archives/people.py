"""Checks a plan against its archive and the register, and says who its people are."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from common.findings import Finding, Refusal, Text, text
from common.spreadsheets.cells import parse_sex
from players.facts.cells import LONGEST_NUMBER
from players.matching.section_titles import sex_in_title
from players.matching.sections import EntrantKey
from players.models import Player
from players.names import is_chinese, names_agree, same_spelling
from ratings.archives.plans import GUEST, NEWCOMER, PlanRow
from ratings.archives.sections import ArchiveSection
from tournaments.report import ReportEntrant

MOST_ERRORS_SHOWN = 50
_NEWCOMER_LABEL = re.compile(NEWCOMER + r"\d+")


class PlannedEntrant(NamedTuple):
    row: PlanRow
    entrant: ReportEntrant
    title: str


class PlannedNewcomer(NamedTuple):
    """What all of a newcomer's entries say together."""

    name: str
    sex: str
    birth: str


class PlannedPeople(NamedTuple):
    """People are known by their value in the plan's `person` column."""

    persons: dict[EntrantKey, str]
    player_ids: dict[str, int]
    newcomers: dict[str, PlannedNewcomer]


def people_of(
    sections: Sequence[ArchiveSection], plan: Sequence[PlanRow], new_sex: str
) -> PlannedPeople:
    """Refuses a plan that does not say exactly who every entrant is."""
    planned = _pair_with_rows(sections, plan)
    by_person = defaultdict(list)
    for each in planned.values():
        by_person[each.row.person].append(each)
    by_person.pop(GUEST, None)
    newcomers = {
        person: _newcomer(entries, new_sex)
        for person, entries in by_person.items()
        if _NEWCOMER_LABEL.fullmatch(person)
    }
    numbers = by_person.keys() - newcomers.keys()
    player_ids = dict(Player.objects.filter(number__among=numbers).values_list("number", "id"))

    errors = list(_check_lost_zeros({number: by_person[number][0].row for number in player_ids}))
    for person, entries in by_person.items():
        row = entries[0].row
        if person in newcomers and not newcomers[person].sex:
            message = text(
                "%(person)s needs one sex. Give it in the plan's “sex” column.", person=person
            )
            errors.append(_error(row, message))
        elif person not in newcomers and person not in player_ids:
            message = text("Nobody in the register has the number %(id)s.", id=person)
            errors.append(_error(row, message))
    _refuse(errors)
    persons = {key: each.row.person for key, each in planned.items()}
    return PlannedPeople(persons, player_ids, newcomers)


def _pair_with_rows(
    sections: Sequence[ArchiveSection], plan: Sequence[PlanRow]
) -> dict[EntrantKey, PlannedEntrant]:
    errors = []
    rows: dict[tuple[str, ...], PlanRow] = {}
    for row in plan:
        if rows.setdefault(_place(row), row) is not row:
            errors.append(_error(row, text("The plan has two rows for this entrant.")))

    planned = {}
    for position, section in enumerate(sections):
        for entrant in section.report.players:
            wanted = PlanRow(section.file, str(section.position), str(entrant.no), entrant.name)
            found = rows.pop(_place(wanted), None)
            if found is None or not same_spelling(found.name, entrant.name):
                message = text("The plan has no row for this entrant. Make the plan again.")
                errors.append(_error(wanted, message))
            elif not found.person:
                message = text("“person” is blank. Give a register number, or new-N.")
                errors.append(_error(found, message))
            else:
                title = section.report.name or ""
                planned[EntrantKey(position, entrant.no)] = PlannedEntrant(found, entrant, title)
    errors += [_error(row, text("The archive has no such entrant.")) for row in rows.values()]
    _refuse(errors)
    return planned


def _place(row: PlanRow) -> tuple[str, ...]:
    return row.file, row.section, row.no


def _newcomer(entries: list[PlannedEntrant], new_sex: str) -> PlannedNewcomer:
    """Takes the commonest spelling, in characters if there is one, and the fullest birth."""
    names = Counter(each.entrant.name for each in entries)
    return PlannedNewcomer(
        name=max(names, key=lambda name: (is_chinese(name), names[name])),
        sex=newcomer_sex(entries, new_sex),
        birth=max((each.entrant.birth_date or "" for each in entries), key=len),
    )


def newcomer_sex(entries: list[PlannedEntrant], new_sex: str) -> str:
    """Returns the stated sex, or else the titles'. It is blank if the plan states both."""
    cells = {each.row.sex or each.entrant.sex for each in entries}
    stated = {parse_sex(cell) for cell in cells if cell}
    if stated:
        return stated.pop() if len(stated) == 1 else ""
    titles = {sex_in_title(each.title) for each in entries}
    # A girl may play among the boys, but no boy among the girls.
    return next((sex for sex in ("F", "M") if sex in titles), new_sex)


def _check_lost_zeros(rows: dict[str, PlanRow]) -> Iterator[Finding]:
    """Finds numbers that a spreadsheet has turned into someone else's, as 007 into 7."""
    digits = [number for number in rows if number.isdecimal()]
    holders = Player.objects.filter(number__among=digits).values_list("number", "name")
    padded = {
        number.zfill(width): rows[number]
        for number, name in holders
        if not names_agree(name, rows[number].name)
        for width in range(len(number) + 1, LONGEST_NUMBER + 1)
    }
    for number, name in Player.objects.filter(number__among=padded).values_list("number", "name"):
        if names_agree(name, padded[number].name):
            message = text(
                "This seems to be %(id)s without its zeros. Save the column as text.", id=number
            )
            yield _error(padded[number], message)


def _error(row: PlanRow, message: Text) -> Finding:
    where = text(
        "%(file)s, section %(section)s, no. %(no)s, %(name)s",
        file=row.file,
        section=row.section,
        no=row.no,
        name=row.name,
    )
    return Finding("error", "plan", message, where)


def _refuse(errors: list[Finding]) -> None:
    if errors:
        message = text("Nothing was imported. Errors in the plan: %(count)s.", count=len(errors))
        raise Refusal(message, errors[:MOST_ERRORS_SHOWN])
