"""Importing and exporting the register."""

from collections.abc import Callable
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _
from import_export import exceptions
from tablib import Dataset

from accounts.actors import Actor
from accounts.audit import record
from common.db.bulk import collector_paused
from common.findings import Finding, Refusal, Text, errors_in, text
from common.spreadsheets.headers import Table
from common.spreadsheets.writing import OutputSheet
from players.edition import raise_edition
from players.importing.columns import LABELS, FoundTables
from players.importing.resource import PlayerResource
from players.models import Player
from players.storing import Changes, lock_register


class ImportOptions(NamedTuple):
    rename: bool = False  # Whether a known number may take another name or sex.
    id_prefix: str = ""
    progress: Callable[[int, int], None] | None = None


NO_OPTIONS = ImportOptions()


class ImportResult(NamedTuple):
    players: list[Player]  # One for each of the source's records, in order.
    added: int
    findings: list[Finding]
    changed: list[tuple[Player, Changes]]

    @property
    def summary(self) -> Text:
        return text(
            "Players added: %(added)s; updated: %(updated)s; unchanged: %(unchanged)s.",
            added=self.added,
            updated=len(self.changed),
            unchanged=len(self.players) - self.added - len(self.changed),
        )


@transaction.atomic
def import_players(
    actor: Actor, source: FoundTables, options: ImportOptions = NO_OPTIONS
) -> ImportResult:
    """Adds to and updates the register, all or nothing. `players.importing.columns.PLAYERS.read` finds a file's tables."""
    imported = try_import(actor, source, options)
    refuse_errors(imported.findings)
    return imported


def refuse_errors(findings: list[Finding]) -> None:
    if errors := errors_in(findings):
        raise Refusal(
            text("Nothing was imported. Errors in the file: %(count)s.", count=len(errors)), errors
        )


def try_import(actor: Actor, source: FoundTables, options: ImportOptions) -> ImportResult:
    """For an action that has errors of its own to add. It must roll its transaction back if there is any."""
    actor.require_officer(path=actor.authority_path)
    lock_register()
    resource = PlayerResource(actor, *options)
    with collector_paused():
        dataset, places = _dataset(source)
        try:
            resource.import_data(dataset, raise_errors=True, use_transactions=False)
        except exceptions.ImportError as wrapped:
            raise wrapped.error from None
    findings = list(source.findings)
    for row, column, severity, message in sorted(resource.remarks, key=lambda remark: remark.row):
        table, index = places[row]
        findings.append(Finding(severity, "player", message, table.where(index, column)))
    if resource.added_authorities:
        message = text("Authorities added: %(paths)s.", paths=", ".join(resource.added_authorities))
        findings.append(Finding("note", "authorities-added", message))
    if resource.unnumbered:
        message = text(
            "Players without a number, who are given one: %(count)s.", count=resource.unnumbered
        )
        findings.append(Finding("note", "numbers-assigned", message))
    imported = ImportResult(
        resource.row_players, len(resource.new_rows), findings, resource.changed
    )
    if imported.added or imported.changed:
        asked = {"rename": options.rename, "id_prefix": options.id_prefix}
        record(
            actor,
            "import-players",
            imported.summary,
            authority_path=actor.authority_path,
            options=asked,
        )
        raise_edition()
    return imported


def _dataset(source: FoundTables) -> tuple[Dataset, list[tuple[Table, int]]]:
    headers = [
        column for column in LABELS if any(column in table.columns for table in source.tables)
    ]
    dataset, places = Dataset(headers=headers), []
    for table, index, cells in source.records():
        dataset.append([cells.get(column, "") for column in headers])
        places.append((table, index))
    return dataset, places


def export_players(actor: Actor) -> OutputSheet:
    """The actor's players, private facts included, as `import_players` reads them back."""
    actor.require_officer(path=actor.authority_path)
    record(
        actor,
        "export-players",
        text("The register was exported"),
        authority_path=actor.authority_path,
    )
    resource = PlayerResource(actor)
    fields = resource.get_export_fields()
    players = Player.objects.filter(actor.covering("home__path"), merged_into=None).select_related(
        "home"
    )
    rows = (
        [field.export(player) for field in fields]
        for player in players.order_by("id").iterator(5000)
    )
    return OutputSheet(_("Players"), resource.get_export_headers(), rows, text_columns=[0])
