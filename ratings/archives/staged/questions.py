"""An archive's queue of questions, and the plan that their answers complete.

An answer is kept under each entry that it settles, and names no row or question by its position.
So it still holds after files are added or set aside, and the matcher has run again.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from hashlib import sha256
from itertools import count

import msgspec

from accounts.actors import Actor
from common.findings import Text
from players.matching.identify import Suggestion
from players.matching.sections import EntrantKey
from ratings.archives.people import PlannedEntrant, newcomer_sex
from ratings.archives.plans import NEWCOMER, PlanRow, identify_archive, plan_rows
from ratings.archives.sections import ArchiveSection

# An answer is one of these, or a prefix with a register number or the key of a newcomer's entry.
NEW = "new"
NEW_BY_SEX = {"new-M": "M", "new-F": "F"}
PLAYER = "player:"
SAME_AS = "as:"


class AskedEntry(msgspec.Struct):
    key: str
    name: str
    club: str
    event: str
    start: date


class OfferedPerson(msgspec.Struct):
    """A registered player, who is looked up when shown, or a newcomer of this archive."""

    number: str
    entries: list[AskedEntry]  # A newcomer's.
    evidence: list[Text]

    @property
    def answers(self) -> list[str]:
        """The answers that mean this person."""
        if self.number:
            return [PLAYER + self.number]
        return [SAME_AS + entry.key for entry in self.entries]


class ArchiveQuestion(msgspec.Struct):
    entries: list[AskedEntry]
    offered: list[OfferedPerson]
    newcomer: str  # Their name in the plan, should they be new.
    lacks_sex: bool

    @property
    def key(self) -> str:
        return self.entries[0].key

    @property
    def ways_to_be_new(self) -> list[str]:
        return list(NEW_BY_SEX) if self.lacks_sex else [NEW]

    def option_for(self, answer: str) -> str:
        """Returns the answer as this question offers it, or nothing if it does not fit."""
        if answer.startswith(PLAYER) or answer in self.ways_to_be_new:
            return answer
        if answer in NEW_BY_SEX:  # A file added since has given the sex.
            return NEW
        return next((each.answers[0] for each in self.offered if answer in each.answers), "")

    def answer_in(self, answers: Mapping[str, str]) -> str:
        """Returns its entries' answer, if they have one and agree."""
        given = {self.option_for(answers[each.key]) for each in self.entries if each.key in answers}
        return given.pop() if len(given) == 1 else ""


class QuestionedPlan:
    """What the matcher makes of an archive today, with the answers given so far."""

    def __init__(
        self, actor: Actor, sections: Sequence[ArchiveSection], answers: Mapping[str, str]
    ) -> None:
        self.answers = answers
        identifications = identify_archive(actor, sections)
        rows = plan_rows(sections, identifications)
        self.planned: dict[EntrantKey, PlannedEntrant] = {}
        self.entries: dict[EntrantKey, AskedEntry] = {}
        self.newcomers: dict[str, list[EntrantKey]] = defaultdict(list)
        for position, section in enumerate(sections):
            for entrant in section.report.players:
                key = EntrantKey(position, entrant.no)
                row = rows[key]
                self.planned[key] = PlannedEntrant(row, entrant, row.event)
                start = date.fromisoformat(row.start)
                self.entries[key] = AskedEntry(_key_of(row), row.name, row.club, row.event, start)
                if row.person.startswith(NEWCOMER):
                    self.newcomers[row.person].append(key)

        self.questions: list[ArchiveQuestion] = []
        labels = (f"{NEWCOMER}{number}" for number in count(len(self.newcomers) + 1))
        for each in identifications:
            if each.sure is None:
                self._ask(each.entrants, each.candidates, next(labels))
            elif each.sure.player and self._is_answered(each.entrants):
                self._ask(each.entrants, [each.sure], next(labels))
        for label, keys in self.newcomers.items():
            if self._lacks_sex(keys) or self._is_answered(keys):
                self._ask(keys, [], label)

    def answered_rows(self) -> list[PlanRow]:
        """Returns the plan, once every question has its answer."""
        rows = {self.entries[key].key: each.row for key, each in self.planned.items()}
        persons = {SAME_AS + key: row.person for key, row in rows.items()}
        for question in self.questions:
            answer = question.answer_in(self.answers)
            if answer.startswith(PLAYER):
                person = answer.removeprefix(PLAYER)
            else:
                person = persons.get(answer, question.newcomer)
            for entry in question.entries:
                row = rows[entry.key]
                rows[entry.key] = row._replace(person=person, sex=NEW_BY_SEX.get(answer, row.sex))
        return list(rows.values())

    def _ask(self, keys: list[EntrantKey], candidates: list[Suggestion], newcomer: str) -> None:
        entries = [self.entries[key] for key in keys]
        offered = [self._offer(candidate) for candidate in candidates]
        self.questions.append(ArchiveQuestion(entries, offered, newcomer, self._lacks_sex(keys)))

    def _offer(self, candidate: Suggestion) -> OfferedPerson:
        if candidate.player:
            return OfferedPerson(candidate.player.number, [], candidate.evidence)
        keys = self.newcomers[f"{NEWCOMER}{candidate.newcomer}"]
        return OfferedPerson("", [self.entries[key] for key in keys], candidate.evidence)

    def _is_answered(self, keys: list[EntrantKey]) -> bool:
        """An answer stands, even if the matcher has since become sure."""
        return any(self.entries[key].key in self.answers for key in keys)

    def _lacks_sex(self, keys: list[EntrantKey]) -> bool:
        return not newcomer_sex([self.planned[key] for key in keys], new_sex="")


def _key_of(row: PlanRow) -> str:
    """A mended file's entry keeps its answer only if it has the same name and club."""
    place = msgspec.json.encode([row.file, row.section, row.no, row.name, row.club])
    return sha256(place).hexdigest()[:20]
