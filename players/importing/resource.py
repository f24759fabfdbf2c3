"""The register as a django-import-export resource: the one way in and out, for pages and commands alike."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from import_export.fields import Field
from import_export.instance_loaders import BaseInstanceLoader
from import_export.resources import Resource
from tablib import Dataset

from accounts.actors import Actor
from accounts.authorities import AuthorityTree
from accounts.models import Authority
from common.findings import Refusal, Severity, Text, text
from common.spreadsheets.cells import DateOrder, parse_birth, parse_date, parse_sex
from players import cells
from players.importing.namesakes import find_repeats
from players.importing.widgets import Cell, DateCell
from players.models import Player
from players.names import same_writing
from players.periods import in_order, parse_periods, with_period, write_periods
from players.storing import Changes, apply_facts, insert_players, update_players

Row = dict[str, str]
PERIOD_COLUMNS = ("registered_from", "registered_until", "earlier_periods")


class Remark(NamedTuple):
    row: int  # The dataset's, from 0.
    column: str | None
    severity: Severity
    message: Text


def _iso_date(cell: str, order: DateOrder | None) -> str:
    return parse_date(cell, order).isoformat()


class NumberLoader(BaseInstanceLoader):
    """Like CachedInstanceLoader, but for more numbers than a query takes parameters."""

    def __init__(self, resource: "PlayerResource", dataset: Dataset) -> None:
        super().__init__(resource, dataset)
        self.numbers = resource.values.get("id", {})
        wanted = [number for number in self.numbers.values() if isinstance(number, str)]
        self.players = {
            each.number: each for each in Player.objects.filter(number__among=wanted).iterator(5000)
        }

    def get_instance(self, row: Row) -> Player | None:
        return self.players.get(self.numbers[row["id"]]) if "id" in row else None


class PlayerResource(Resource):
    """Reads every row, and writes only if none has an error. What it has to say is left in `remarks`."""

    id = Field("number", widget=Cell(cells.parse_number))
    name = Field("name", widget=Cell(cells.parse_name))
    sex = Field("sex", widget=Cell(parse_sex))
    birth_date = Field("birth", widget=DateCell(parse_birth))
    region = Field("home__path", widget=Cell())
    title = Field("title", widget=Cell(cells.parse_title))
    consent = Field("consent", widget=Cell(cells.parse_consent))
    fide_id = Field("fide_id", widget=Cell(cells.parse_outside_id))
    fmjd_id = Field("fmjd_id", widget=Cell(cells.parse_outside_id))
    fmjd_100 = Field("fmjd_100", widget=Cell(cells.parse_rating))
    fmjd_64 = Field("fmjd_64", widget=Cell(cells.parse_rating))
    national_rating = Field("national_rating", widget=Cell(cells.parse_rating))
    registered_from = Field(
        "registrations", widget=DateCell(_iso_date, lambda each: each[-1][0] if each else None)
    )
    registered_until = Field(
        "registrations", widget=DateCell(_iso_date, lambda each: each[-1][1] if each else None)
    )
    earlier_periods = Field(
        "registrations", widget=Cell(parse_periods, lambda each: write_periods(each[:-1]))
    )

    class Meta:
        model = Player
        instance_loader_class = NumberLoader
        use_bulk = skip_diff = True
        report_skipped = False
        batch_size = None
        chunk_size = 5000

    def __init__(
        self,
        actor: Actor,
        rename: bool = False,
        id_prefix: str = "",
        progress: Callable[[int, int], None] | None = None,
    ) -> None:
        super().__init__()
        self.actor, self.rename, self.progress = actor, rename, progress
        if id_prefix:
            self.fields["id"].widget = Cell(
                lambda cell: cells.parse_number(id_prefix + cells.parse_number(cell))
            )
        self.values: dict[str, dict[str, Any]] = {}  # By column, the value of each different cell.
        self.remarks: list[Remark] = []
        self.row_players: list[Player] = []
        self.new_rows: list[int] = []
        self.changed: list[tuple[Player, Changes]] = []
        self.added_authorities: list[str] = []
        self.unnumbered = 0
        self._rows_by_number: dict[str, int] = {}

    def before_import(self, dataset: Dataset, **kwargs: Any) -> None:
        self._total = len(dataset)
        self._attributes = {column: self.fields[column].attribute for column in dataset.headers}
        self._attributes |= {"region": "home_id"} | {column: column for column in PERIOD_COLUMNS}
        before = set(Authority.objects.values_list("path", flat=True))
        tree = AuthorityTree()
        self.fields["region"].widget = Cell(lambda cell: self._home(tree, cell))
        self.values = {
            column: self.fields[column].widget.clean_column(dataset[column])
            for column in dataset.headers
        }
        homes = dict(Authority.objects.values_list("path", "id"))
        self.added_authorities = sorted(homes.keys() - before)
        self._own_home = homes[self.actor.authority_path]
        self._covered_homes = {pk for path, pk in homes.items() if self.actor.covers(path)}

    def _home(self, tree: AuthorityTree, cell: str) -> int:
        cells.refuse_identity_card(cell)
        try:
            home = tree.find_or_add(self.actor, cell)
            self.actor.require_officer(path=home.path)
        except PermissionDenied as cause:
            raise Refusal(
                text("“%(value)s” is outside your authority.", value=cell[:40])
            ) from cause
        return home.pk

    def get_instance(self, instance_loader: NumberLoader, row: Row) -> Player | None:
        return instance_loader.get_instance(row)

    def init_instance(self, row: Row | None = None) -> Player:
        return Player(home_id=self._own_home)

    def import_instance(self, instance: Player, row: Row, **kwargs: Any) -> None:
        self._row = len(self.row_players)
        self.row_players.append(instance)
        if self.progress and not self._row % 1000:
            self.progress(self._row, self._total)
        facts, unread = {}, set()
        for column, cell in row.items():
            value = self.values[column][cell]
            if isinstance(value, Refusal):
                self._remark(column, value.message)
                unread.add(column)
            elif value is not None:
                facts[self._attributes[column]] = value
        self._read_periods(instance, facts)
        number = facts.get("number")
        if number and self._rows_by_number.setdefault(number, self._row) != self._row:
            self._remark(
                "id", text("An earlier row has the number %(id)s too. Keep one of them.", id=number)
            )
        elif instance.id:
            self._update(instance, facts)
        elif "id" not in unread:
            self._register(instance, facts, unread)

    def _read_periods(self, player: Player, facts: dict[str, Any]) -> None:
        first, last = facts.pop("registered_from", None), facts.pop("registered_until", None)
        earlier = facts.pop("earlier_periods", [])
        try:
            if first or last or earlier:
                periods = (
                    with_period(player.registrations, first, last)
                    if first or last
                    else player.registrations
                )
                facts["registrations"] = in_order([*periods, *earlier])
        except Refusal as refusal:
            self._remark("registered_until", refusal.message)

    def _register(self, player: Player, facts: dict[str, Any], unread: set[str]) -> None:
        for fact, value in facts.items():
            setattr(player, fact, value)
        if player.name and player.sex:
            self.new_rows.append(self._row)
        elif missing := [
            column for column in ("name", "sex") if column not in facts and column not in unread
        ]:
            unknown = text(
                "%(id)s is not in the register, and a new player needs a name and a sex.",
                id=player.number,
            )
            self._remark(
                missing[0],
                unknown if player.number else text("A new player needs a name and a sex."),
            )

    def _update(self, player: Player, facts: dict[str, Any]) -> None:
        if not self.rename and not self._same_person(player, facts):
            return
        if player.birth.startswith(facts.get("birth", "?")):
            del facts["birth"]  # A year says less than the date on record.
        home_id = player.home_id
        changes = apply_facts(player, facts)
        if not changes:
            return
        if home_id not in self._covered_homes:
            self._remark("id", text("“%(value)s” is outside your authority.", value=player.number))
        elif kept := player.merged_into:
            self._remark(
                "id",
                text("%(id)s was merged into %(kept)s. Change that record.", id=player, kept=kept),
            )
        elif changes.get("consent") == ("no", "yes"):
            self._remark(
                "consent",
                text("%(id)s had refused consent, and is now shown by name.", id=player),
                "note",
            )
        self.changed.append((player, changes))

    def _same_person(self, player: Player, facts: dict[str, Any]) -> bool:
        if not same_writing(facts.pop("name", player.name), player.name):
            column, message = "name", text("In the register, %(id)s has another name.", id=player)
        elif facts.get("sex", player.sex) != player.sex:
            column, message = "sex", text("In the register, %(id)s has the other sex.", id=player)
        else:
            return True
        advice = text(
            "If it is the same person, allow renaming (--rename); if not, use a prefix (--id-prefix)."
        )
        self._remark(column, text("%(fault)s %(advice)s", fault=message, advice=advice))
        return False

    def skip_row(self, *args: Any, **kwargs: Any) -> bool:
        """Every row waits for `after_import`, when all of them have been checked."""
        return True

    def after_import(self, dataset: Dataset, result: object, **kwargs: Any) -> None:
        newcomers = [self.row_players[row] for row in self.new_rows]
        self.unnumbered = sum(not player.number for player in newcomers)
        for place, severity, message in find_repeats(newcomers):
            self.remarks.append(Remark(self.new_rows[place], None, severity, message))
        if all(remark.severity != "error" for remark in self.remarks):
            insert_players(newcomers)
            update_players(self.actor, self.changed, reason="")

    def _remark(self, column: str, message: Text, severity: Severity = "error") -> None:
        self.remarks.append(Remark(self._row, column, severity, message))
