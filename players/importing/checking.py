"""Checks a file's rows against the register, and applies them to its records in memory."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied

from accounts.actors import Actor
from accounts.models import Authority
from accounts.places.authorities import AuthorityTree
from common.findings import Refusal, Severity, Text, text
from players.clubs.history import latest_clubs
from players.facts import cells
from players.facts.numbers import TakenNumbers
from players.facts.periods import RegistrationPeriod, tidy_periods, with_period
from players.importing.namesakes import Namesakes
from players.importing.outsiders import OutsiderLookups
from players.importing.parsed_files import CellValues, ParsedFile
from players.importing.records import RowRecords
from players.importing.resource import PlayerResource
from players.importing.widgets import CellWidget
from players.models import Player
from players.names import same_spelling
from players.new_player import NewPlayer, PlayerRecord
from players.privacy.guardians import refusal_stands, refused_by_guardians
from players.register import merged_message
from players.storing import EditedPlayer, OldAndNew, apply_facts

PERIOD_COLUMNS = ("registered_from", "registered_until", "earlier_periods")
ROWS_BETWEEN_PROGRESS = 1000
_REFUSAL_WITHDRAWN = OldAndNew(old=Player.Consent.REFUSED, new=Player.Consent.GIVEN)


class RowFinding(NamedTuple):
    """A finding that knows its place in the records, but not yet in the file."""

    row: int  # From 0.
    column: str | None
    severity: Severity
    message: Text


class RowChecker:
    """Finds what a file would add and change. The caller holds the register's lock.

    A blank cell never clears a value.
    """

    def __init__(
        self,
        actor: Actor,
        parsed: ParsedFile,
        *,
        rename: bool,
        identified: Mapping[int, Player | None],
    ) -> None:
        self.actor = actor
        self.parsed = parsed
        self.rename = rename
        self.identified = identified
        self._values = dict(parsed.values)
        self._fact_names = {column: _fact_name(column) for column in parsed.values}
        self._numbers_seen: set[str] = set()
        self._outsiders = OutsiderLookups(actor)

        self.findings: list[RowFinding] = []
        self.records = RowRecords()
        self.edits: list[EditedPlayer] = []
        self.club_edits: list[EditedPlayer] = []  # Clubs have a history of their own.
        self.added_authorities: list[str] = []

    def check(self, progress: Callable[[int, int], None] | None) -> None:
        self._read_regions()
        known = self._read_known_players()
        for position, row in enumerate(self.parsed.source.records()):
            if progress and position % ROWS_BETWEEN_PROGRESS == 0:
                progress(position, self.parsed.row_count)
            self._current_row = position
            self._check_row(row.cells, known)
        self._numbers_seen.clear()
        self._check_namesakes()
        self._check_numbers_free()
        self._outsiders.count()

    def _read_regions(self) -> None:
        """Finds the home that each region names. That may add its authority."""
        paths_before = set(Authority.objects.values_list("path", flat=True))
        self._authorities = AuthorityTree()
        if "region" in self._values:
            widget = CellWidget(self._parse_home_id)
            self._values["region"] = CellValues(widget.clean_column(self._values["region"]))

        home_ids = dict(Authority.objects.values_list("path", "id"))
        self.added_authorities = sorted(home_ids.keys() - paths_before)
        self._own_home_id = home_ids[self.actor.authority_path]
        self._covered_home_ids = {pk for path, pk in home_ids.items() if self.actor.covers(path)}

    def _parse_home_id(self, cell: str) -> int:
        cells.refuse_identity_card(cell)
        try:
            home = self._authorities.find_or_add(self.actor, cell)
            self.actor.require_officer(path=home.path)
        except PermissionDenied as cause:
            message = text("“%(value)s” is outside your authority.", value=cell[:40])
            raise Refusal(message) from cause
        return home.pk

    def _read_known_players(self) -> dict[str, Player]:
        """Returns the registered players whose numbers are in the file, by number."""
        found = Player.objects.filter(number__among=self.parsed.numbers)
        known = {player.number: player for player in found.iterator(5000)}
        if "club" in self._values:
            players = [*known.values(), *filter(None, self.identified.values())]
            clubs = latest_clubs(player.pk for player in players)
            for player in players:
                player.club = clubs.get(player.pk, "")
        return known

    def _check_row(self, row: Mapping[str, str], known: Mapping[str, Player]) -> None:
        """Checks one row, and applies it to its player in memory."""
        facts = {}
        unreadable_columns = set()
        for column, values in self._values.items():
            value = values[row.get(column, "")]
            if isinstance(value, Refusal):
                self._report(column, value.message)
                unreadable_columns.add(column)
            elif value is not None:
                facts[self._fact_names[column]] = value

        identified = self.identified.get(self._current_row)
        if identified:
            facts.pop("name", None)  # It may be the pinyin, or a slip that the officer saw through.
        number = identified.number if identified else facts.get("number", "")
        record = identified or known.get(number) or NewPlayer(home_id=self._own_home_id)
        self.records.others[self._current_row] = record
        self._combine_periods(record, facts)

        if number in self._numbers_seen:
            message = text("An earlier row has the number %(id)s too. Keep one of them.", id=number)
            self._report("id", message)
            return
        if number:
            self._numbers_seen.add(number)
        if isinstance(record, NewPlayer):
            if "id" not in unreadable_columns:
                self._add_player(record, facts, unreadable_columns)
        elif record.erased_on:
            message = text(
                "The personal details of %(id)s were erased, so this row's are left out. "
                "Remove them from your own files too.",
                id=record.number,
            )
            self._report("id", message, severity="note")
        else:
            self._edit_player(record, facts)

    def _combine_periods(self, player: PlayerRecord, facts: dict[str, Any]) -> None:
        """Replaces the three period columns in `facts` with the player's new `registrations`."""
        first = facts.pop("registered_from", None)
        last = facts.pop("registered_until", None)
        earlier = facts.pop("earlier_periods", [])
        if not (first or last or earlier):
            return
        periods = player.registrations
        try:
            if first or last:
                periods = with_period(periods, RegistrationPeriod(first, last))
            facts["registrations"] = tidy_periods([*periods, *earlier])
        except Refusal as refusal:
            self._report("registered_until", refusal.message)

    def _add_player(
        self, player: NewPlayer, facts: dict[str, Any], unreadable_columns: set[str]
    ) -> None:
        for fact, value in facts.items():
            setattr(player, fact, value)
        if player.name and player.sex:
            self.records.add_newcomer(self._current_row, player)
            return
        if player.number:
            message = text(
                "%(id)s is not in the register, and a new player needs a name and a sex.",
                id=player.number,
            )
        else:
            message = text("A new player needs a name and a sex.")
        for column in ("name", "sex"):
            if column not in facts and column not in unreadable_columns:
                self._report(column, message)
                break

    def _edit_player(self, player: Player, facts: dict[str, Any]) -> None:
        was_covered = player.home_id in self._covered_home_ids
        if not was_covered:
            self._outsiders.add_row(player, facts)
        if not self.rename:
            if not self._check_same_person(player, facts):
                return
            facts.pop("name", None)  # The register keeps its own spelling.
        if "birth" in facts and player.birth.startswith(facts["birth"]):
            del facts["birth"]  # A year says less than the date on record.
        if was_covered and self._overturns_guardian(player, facts):
            del facts["consent"]
            self._report("consent", refusal_stands(player.number), severity="note")
        changes = apply_facts(player, facts)
        if not changes:
            return
        if not was_covered:
            self._report("id", text("“%(value)s” is outside your authority.", value=player.number))
        elif player.merged_into:
            self._report("id", merged_message(player))
        elif changes.get("consent") == _REFUSAL_WITHDRAWN:
            message = text("%(id)s had refused consent, and is now shown by name.", id=player)
            self._report("consent", message, severity="note")
        if "club" in changes:
            self.club_edits.append(EditedPlayer(player, {"club": changes.pop("club")}))
        if changes:
            self.edits.append(EditedPlayer(player, changes))

    def _overturns_guardian(self, player: Player, facts: dict[str, Any]) -> bool:
        change = OldAndNew(old=player.consent, new=facts.get("consent"))
        return change == _REFUSAL_WITHDRAWN and player.pk in self._refused_by_guardians

    @cached_property
    def _refused_by_guardians(self) -> set[int]:
        return refused_by_guardians()

    def _check_same_person(self, player: Player, facts: dict[str, Any]) -> bool:
        """Says whether the row has the record's name and sex. If not, it reports an error."""
        if not same_spelling(facts.get("name", player.name), player.name):
            column = "name"
            fault = text("In the register, %(id)s has another name.", id=player)
        elif facts.get("sex", player.sex) != player.sex:
            column = "sex"
            fault = text("In the register, %(id)s has the other sex.", id=player)
        else:
            return True
        advice = text(
            "If it is the same person, allow renaming (--rename); "
            "if not, use a prefix (--id-prefix)."
        )
        self._report(column, text("%(fault)s %(advice)s", fault=fault, advice=advice))
        return False

    def _check_namesakes(self) -> None:
        namesakes = Namesakes(self.records.newcomers, bool(self.records.unnumbered_count))
        for row, newcomer in self.records.newcomers_with_rows():
            doubt = namesakes.check(newcomer, is_confirmed=row in self.identified)
            if doubt:
                self._outsiders.add_doubt(newcomer, doubt)
                self.findings.append(
                    RowFinding(row, column=None, severity=doubt.severity, message=doubt.message)
                )

    def _check_numbers_free(self) -> None:
        """Reports each new number that differs only by case from a record's or an earlier row's."""
        numbers = ((row, player.number) for row, player in self.records.newcomers_with_rows())
        # Digits have no case, and a large register is all digits.
        with_case = {row: number for row, number in numbers if not number.isdecimal()}
        taken = TakenNumbers(with_case.values())
        refused_rows = {finding.row for finding in self.findings if finding.severity == "error"}
        for row, number in with_case.items():
            obstacle = taken.claim(number)
            if obstacle and row not in refused_rows:
                self.findings.append(RowFinding(row, "id", severity="error", message=obstacle))

    def _report(self, column: str, message: Text, severity: Severity = "error") -> None:
        self.findings.append(RowFinding(self._current_row, column, severity, message))


def _fact_name(column: str) -> str:
    if column == "region":
        return "home_id"
    # `_combine_periods` makes one fact of these three.
    return column if column in PERIOD_COLUMNS else PlayerResource.fields[column].attribute
