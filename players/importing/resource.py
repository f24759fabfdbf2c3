"""The register as a django-import-export resource: the way in and out for pages and commands."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from import_export.fields import Field
from import_export.instance_loaders import BaseInstanceLoader
from import_export.resources import Resource
from tablib import Dataset

from accounts.actors import Actor
from accounts.models import Authority
from accounts.places.authorities import AuthorityTree
from common.findings import Refusal, Severity, Text, text
from common.spreadsheets.cells import DateOrder, parse_date, parse_sex
from players.clubs.history import latest_clubs, record_clubs
from players.facts import cells
from players.facts.numbers import TakenNumbers
from players.facts.periods import (
    RegistrationPeriod,
    StoredPeriods,
    latest_period,
    parse_periods,
    tidy_periods,
    with_period,
    write_periods,
)
from players.importing.namesakes import check_namesakes
from players.importing.outsiders import OutsiderLookups
from players.importing.widgets import BIRTH_WIDGET, CellWidget, DateCellWidget
from players.models import Player
from players.names import same_spelling
from players.privacy.guardians import refusal_stands, refused_by_guardians
from players.register import merged_message
from players.storing import EditedPlayer, OldAndNew, apply_facts, insert_players, update_players

CellsByColumn = dict[str, str]
PERIOD_COLUMNS = ("registered_from", "registered_until", "earlier_periods")
ROWS_BETWEEN_PROGRESS = 1000
_REFUSAL_WITHDRAWN = OldAndNew(old=Player.Consent.REFUSED, new=Player.Consent.GIVEN)


class RowFinding(NamedTuple):
    """A finding that knows its place in the dataset, but not yet in the file."""

    row: int  # From 0.
    column: str | None
    severity: Severity
    message: Text


def _parse_iso_date(cell: str, order: DateOrder | None) -> str:
    return parse_date(cell, order).isoformat()


def _write_first_day(periods: StoredPeriods) -> str | None:
    return latest_period(periods).first


def _write_last_day(periods: StoredPeriods) -> str | None:
    return latest_period(periods).last


def _write_earlier_periods(periods: StoredPeriods) -> str:
    return write_periods(periods[:-1])


class NumberLoader(BaseInstanceLoader):
    """Loads the file's known players in one query.

    `CachedInstanceLoader` would fail on more numbers than a query takes parameters.
    """

    def __init__(self, resource: "PlayerResource", dataset: Dataset) -> None:
        super().__init__(resource, dataset)
        self.numbers_by_cell = resource.cell_values.get("id", {})
        numbers = [value for value in self.numbers_by_cell.values() if isinstance(value, str)]
        players = Player.objects.filter(number__among=numbers)
        self.players = {player.number: player for player in players.iterator(5000)}
        if "club" in dataset.headers:
            known = [*self.players.values(), *filter(None, resource.identified.values())]
            clubs = latest_clubs(player.pk for player in known)
            for player in known:
                player.club = clubs.get(player.pk, "")

    def get_instance(self, row: CellsByColumn) -> Player | None:
        if "id" not in row:
            return None
        return self.players.get(self.numbers_by_cell[row["id"]])


class PlayerResource(Resource):
    """Checks every row, and writes only if none has an error.

    The library calls `before_import`, then `import_instance` for each row, then `after_import`.
    A blank cell never clears a value.
    """

    id = Field("number", widget=CellWidget(cells.parse_number))
    name = Field("name", widget=CellWidget(cells.parse_name))
    sex = Field("sex", widget=CellWidget(parse_sex))
    birth_date = Field("birth", widget=BIRTH_WIDGET)
    region = Field("home__path", widget=CellWidget())
    title = Field("title", widget=CellWidget(cells.parse_title))
    consent = Field("consent", widget=CellWidget(cells.parse_consent))
    fide_id = Field("fide_id", widget=CellWidget(cells.parse_outside_id))
    fmjd_id = Field("fmjd_id", widget=CellWidget(cells.parse_outside_id))
    fmjd_100 = Field("fmjd_100", widget=CellWidget(cells.parse_rating))
    fmjd_64 = Field("fmjd_64", widget=CellWidget(cells.parse_rating))
    national_rating = Field("national_rating", widget=CellWidget(cells.parse_rating))
    registered_from = Field(
        "registrations", widget=DateCellWidget(_parse_iso_date, _write_first_day)
    )
    registered_until = Field(
        "registrations", widget=DateCellWidget(_parse_iso_date, _write_last_day)
    )
    earlier_periods = Field(
        "registrations", widget=CellWidget(parse_periods, _write_earlier_periods)
    )
    club = Field("club", widget=CellWidget(cells.parse_club))

    class Meta:
        model = Player
        instance_loader_class = NumberLoader
        use_bulk = True
        skip_diff = True
        report_skipped = False
        batch_size = None
        chunk_size = 5000

    def __init__(
        self,
        actor: Actor,
        *,
        rename: bool = False,
        id_prefix: str = "",
        progress: Callable[[int, int], None] | None = None,
        identified: Mapping[int, Player | None] | None = None,
    ) -> None:
        super().__init__()
        self.actor = actor
        self.rename = rename
        self.id_prefix = id_prefix
        self.progress = progress
        self.identified = identified or {}
        # By column, the value or the `Refusal` of each different cell.
        self.cell_values: dict[str, dict[str, Any]] = {}
        self._numbers_seen: set[str] = set()
        self._outsiders = OutsiderLookups(actor)

        # What the import found and did.
        self.findings: list[RowFinding] = []
        self.row_players: list[Player] = []
        self.new_rows: list[int] = []
        self.edits: list[EditedPlayer] = []
        self.club_edits: list[EditedPlayer] = []  # Clubs have a history of their own.
        self.added_authorities: list[str] = []
        self.unnumbered_count = 0

    def before_import(self, dataset: Dataset, **kwargs: Any) -> None:
        """Reads the cells, a column at a time. Reading a region may add its authority."""
        self._row_count = len(dataset)
        self._fact_names = {column: self._fact_name(column) for column in dataset.headers}
        paths_before = set(Authority.objects.values_list("path", flat=True))
        self._authorities = AuthorityTree()
        self.fields["region"].widget = CellWidget(self._parse_home_id)
        if self.id_prefix:
            self.fields["id"].widget = CellWidget(self._parse_prefixed_number)
        for column in dataset.headers:
            self.cell_values[column] = self.fields[column].widget.clean_column(dataset[column])

        home_ids = dict(Authority.objects.values_list("path", "id"))
        self.added_authorities = sorted(home_ids.keys() - paths_before)
        self._own_home_id = home_ids[self.actor.authority_path]
        self._covered_home_ids = {pk for path, pk in home_ids.items() if self.actor.covers(path)}

    def _fact_name(self, column: str) -> str:
        if column == "region":
            return "home_id"
        # `_combine_periods` makes one fact of these three.
        return column if column in PERIOD_COLUMNS else self.fields[column].attribute

    def _parse_prefixed_number(self, cell: str) -> str:
        return cells.parse_number(self.id_prefix + cells.parse_number(cell))

    def _parse_home_id(self, cell: str) -> int:
        cells.refuse_identity_card(cell)
        try:
            home = self._authorities.find_or_add(self.actor, cell)
            self.actor.require_officer(path=home.path)
        except PermissionDenied as cause:
            message = text("“%(value)s” is outside your authority.", value=cell[:40])
            raise Refusal(message) from cause
        return home.pk

    def get_instance(self, instance_loader: NumberLoader, row: CellsByColumn) -> Player | None:
        next_row = len(self.row_players)
        return self.identified.get(next_row) or instance_loader.get_instance(row)

    def init_instance(self, row: CellsByColumn | None = None) -> Player:
        return Player(home_id=self._own_home_id)

    def import_instance(self, instance: Player, row: CellsByColumn, **kwargs: Any) -> None:
        """Checks one row, and applies it to its player in memory."""
        self._current_row = len(self.row_players)
        self.row_players.append(instance)
        if self.progress and self._current_row % ROWS_BETWEEN_PROGRESS == 0:
            self.progress(self._current_row, self._row_count)

        facts = {}
        unreadable_columns = set()
        for column, cell in row.items():
            value = self.cell_values[column][cell]
            if isinstance(value, Refusal):
                self._report(column, value.message)
                unreadable_columns.add(column)
            elif value is not None:
                facts[self._fact_names[column]] = value
        self._combine_periods(instance, facts)

        is_identified = self.identified.get(self._current_row) is not None
        if is_identified:
            facts.pop("name", None)  # It may be the pinyin, or a slip that the officer saw through.
        number = instance.number if is_identified else facts.get("number")
        if number in self._numbers_seen:
            message = text("An earlier row has the number %(id)s too. Keep one of them.", id=number)
            self._report("id", message)
            return
        if number:
            self._numbers_seen.add(number)
        if instance.erased_on:
            message = text(
                "The personal details of %(id)s were erased, so this row's are left out. "
                "Remove them from your own files too.",
                id=instance.number,
            )
            self._report("id", message, severity="note")
        elif instance.id:
            self._edit_player(instance, facts)
        elif "id" not in unreadable_columns:
            self._add_player(instance, facts, unreadable_columns)

    def _combine_periods(self, player: Player, facts: dict[str, Any]) -> None:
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
        self, player: Player, facts: dict[str, Any], unreadable_columns: set[str]
    ) -> None:
        for fact, value in facts.items():
            setattr(player, fact, value)
        if player.name and player.sex:
            self.new_rows.append(self._current_row)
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

    def skip_row(self, *args: Any, **kwargs: Any) -> bool:
        """Stops the library from saving a row: all of them wait for `after_import`."""
        return True

    def after_import(self, dataset: Dataset, result: object, **kwargs: Any) -> None:
        """Checks the newcomers for namesakes, and then stores everything if nothing is wrong."""
        newcomers = [self.row_players[row] for row in self.new_rows]
        self.unnumbered_count = sum(not player.number for player in newcomers)
        doubts = check_namesakes(newcomers, [row in self.identified for row in self.new_rows])
        for row, doubt in zip(self.new_rows, doubts, strict=True):
            if doubt:
                self._outsiders.add_doubt(self.row_players[row], doubt)
                self.findings.append(
                    RowFinding(row, column=None, severity=doubt.severity, message=doubt.message)
                )
        self._check_numbers_free()
        self._outsiders.count()
        if all(finding.severity != "error" for finding in self.findings):
            insert_players(newcomers)
            update_players(self.actor, self.edits, reason="")
            record_clubs({edit.player.pk: edit.player.club for edit in self.club_edits})

    def _check_numbers_free(self) -> None:
        """Reports each new number that differs only by case from a record's or an earlier row's."""
        numbers = {row: self.row_players[row].number for row in self.new_rows}
        # Digits have no case, and a large register is all digits.
        with_case = {row: number for row, number in numbers.items() if not number.isdecimal()}
        taken = TakenNumbers(with_case.values())
        refused_rows = {finding.row for finding in self.findings if finding.severity == "error"}
        for row, number in with_case.items():
            obstacle = taken.claim(number)
            if obstacle and row not in refused_rows:
                self.findings.append(RowFinding(row, "id", severity="error", message=obstacle))

    def _report(self, column: str, message: Text, severity: Severity = "error") -> None:
        self.findings.append(RowFinding(self._current_row, column, severity, message))
