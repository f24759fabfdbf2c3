"""Decides who is the same player in the stages of one event. A name alone never does."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import asdict, replace

from common.findings import Finding, Text, text
from players.names import names_agree
from tournaments.report import ReportEntrant
from tournaments.validation.contradictions import error, note

_ID_FIELDS = ("id", "fide_id", "fmjd_id")
SOMEONE_ELSE = 0  # The answer that an entrant is none of the earlier players.


class StageEntry(NamedTuple):
    """A stage, counted from 1, and a start number in it."""

    stage: int
    no: int


# For each entry in doubt: an earlier player's number in the whole event, or SOMEONE_ELSE.
NamesakeAnswers = Mapping[StageEntry, int]


class EarlierPlayer(NamedTuple):
    player: ReportEntrant  # With their number in the whole event.
    first_entry: StageEntry


class NamesakeQuestion(NamedTuple):
    """An entrant who shares a name, and no number or ID, with players of earlier stages."""

    entry: StageEntry
    entrant: ReportEntrant
    candidates: list[EarlierPlayer]
    answer: int | None  # None while there is no answer that can stand.


class _EarlierPlayers:
    """The players of the stages so far, by name and by each kind of ID."""

    def __init__(self, players: list[ReportEntrant]) -> None:
        self._by_field_and_value = defaultdict(list)
        for player in players:
            for field in (*_ID_FIELDS, "name"):
                self._by_field_and_value[field, getattr(player, field)].append(player)

    def with_id_of(self, entrant: ReportEntrant) -> list[ReportEntrant]:
        """Returns those who hold the first of the entrant's IDs that anyone holds."""
        for field in _ID_FIELDS:
            value = getattr(entrant, field)
            if value and self._by_field_and_value[field, value]:
                return self._by_field_and_value[field, value]
        return []

    def namesakes_of(self, entrant: ReportEntrant) -> list[ReportEntrant]:
        """Returns those with the entrant's name whose other details do not rule them out."""
        same_name = self._by_field_and_value["name", entrant.name]
        return [player for player in same_name if not _details_conflict(entrant, player)]


class JoinedRoster:
    """The players of the whole event, each once."""

    def __init__(self, answers: NamesakeAnswers) -> None:
        self.players: list[ReportEntrant] = []
        self.questions: list[NamesakeQuestion] = []
        self._answers = answers
        self._errors: list[Finding] = []
        self._first_entries: dict[int, StageEntry] = {}
        self._joined_by_name: set[int] = set()

    def add_stage(self, entrants: Sequence[ReportEntrant], stage: int) -> dict[int, int]:
        """Adds a stage's entrants. Returns their numbers in the event, by those in the stage."""
        earlier = _EarlierPlayers(self.players)
        returning: dict[int, ReportEntrant] = {}  # By start number in the stage.
        taken: set[int] = set()
        # Those with a known ID go first, so that nobody is asked about a player whom an ID settles.
        for entrant in sorted(entrants, key=lambda entrant: not earlier.with_id_of(entrant)):
            entry = StageEntry(stage, entrant.no)
            holders = earlier.with_id_of(entrant)
            if holders:
                player = self._match_by_id(entry, entrant, holders, taken)
            else:
                player = self._match_by_answer(entry, entrant, earlier.namesakes_of(entrant), taken)
            if player:
                returning[entrant.no] = player
                taken.add(player.no)

        last_number = max((player.no for player in self.players), default=0)
        numbers: dict[int, int] = {}
        for entrant in entrants:
            player = returning.get(entrant.no)
            if player:
                _merge(player, entrant)
            else:
                last_number = entrant.no if stage == 1 else last_number + 1
                player = replace(entrant, no=last_number)
                self.players.append(player)
                self._first_entries[player.no] = StageEntry(stage, entrant.no)
            numbers[entrant.no] = player.no
        return numbers

    def findings(self) -> Iterator[Finding]:
        yield from self._errors
        if self._joined_by_name:
            message = text(
                "%(count)s players were joined by name alone. Check them.",
                count=len(self._joined_by_name),
            )
            yield note("joined-by-name", message)

    def _match_by_id(
        self,
        entry: StageEntry,
        entrant: ReportEntrant,
        holders: list[ReportEntrant],
        taken: set[int],
    ) -> ReportEntrant | None:
        holder = holders[0]
        # The register's number outweighs any difference but the name.
        has_same_number = bool(entrant.id) and entrant.id == holder.id
        details_fit = has_same_number or not _details_conflict(entrant, holder)
        is_only_claim = len(holders) == 1 and holder.no not in taken
        if is_only_claim and details_fit and names_agree(entrant.name, holder.name):
            return holder
        message = text(
            "It is unclear which earlier player this is. "
            "Use one register number and name for the player."
        )
        self._errors.append(error("unclear-player", message, _label(entry)))
        return None

    def _match_by_answer(
        self,
        entry: StageEntry,
        entrant: ReportEntrant,
        namesakes: list[ReportEntrant],
        taken: set[int],
    ) -> ReportEntrant | None:
        free = {player.no: player for player in namesakes if player.no not in taken}
        # One whom an answer has taken is still offered, since that answer may be the wrong one.
        offered = [
            player for player in namesakes if player.no in free or player.no in self._joined_by_name
        ]
        if not offered:
            return None
        answer = self._answers.get(entry)
        if answer != SOMEONE_ELSE and answer not in free:
            answer = None
            message = text(
                "An earlier stage has a player of this name. Say whether they are the same "
                "person, or give the register number in each file."
            )
            self._errors.append(error("unclear-player", message, _label(entry)))
        candidates = [EarlierPlayer(each, self._first_entries[each.no]) for each in offered]
        self.questions.append(NamesakeQuestion(entry, entrant, candidates, answer))
        if not answer:
            return None
        self._joined_by_name.add(answer)
        return free[answer]


def _merge(player: ReportEntrant, entrant: ReportEntrant) -> None:
    """Adds a later stage's byes to a player, and any details that were missing."""
    if player.byes and entrant.byes:
        player.byes += entrant.byes
    for field, value in asdict(entrant).items():
        if getattr(player, field) is None:
            setattr(player, field, value)


def _label(entry: StageEntry) -> Text:
    return text("stage %(stage)s, player %(no)s", stage=entry.stage, no=entry.no)


def _details_conflict(one: ReportEntrant, other: ReportEntrant) -> bool:
    """Returns whether an ID, the sex or the year of birth is given for both, and differs."""
    pairs = [(getattr(one, field), getattr(other, field)) for field in (*_ID_FIELDS, "sex")]
    pairs.append((_birth_year(one), _birth_year(other)))
    return any(first and second and first != second for first, second in pairs)


def _birth_year(entrant: ReportEntrant) -> str:
    return (entrant.birth_date or "")[:4]
