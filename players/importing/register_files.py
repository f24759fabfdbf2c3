"""Imports and exports the register."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.audit import record
from accounts.models import Permission
from common.findings import Finding, Refusal, Text, errors_in, text
from common.spreadsheets.writing import OutputSheet
from players.clubs.history import latest_clubs, record_clubs
from players.confirmation import confirm_registrations
from players.edition import raise_edition
from players.importing.checking import RowChecker
from players.importing.columns import FoundTables
from players.importing.parsed_files import ParsedFile, parse_file
from players.importing.records import RowRecords
from players.importing.resource import PlayerResource
from players.models import Player
from players.new_player import NewPlayer
from players.privacy.consent_log import log_consent_changes, log_first_consents
from players.register import own_players
from players.storing import EditedPlayer, lock_register, update_players


class ImportOptions(NamedTuple):
    rename: bool = False  # Whether a known number may take another name or sex.
    id_prefix: str = ""
    progress: Callable[[int, int], None] | None = None
    # By position, who some rows without a number are. None is a newcomer, despite any namesake.
    identified: Mapping[int, Player | None] = {}


NO_OPTIONS = ImportOptions()


class ImportResult(NamedTuple):
    records: RowRecords
    added: int
    findings: list[Finding]
    changed: list[EditedPlayer]
    club_edits: Sequence[EditedPlayer] = ()

    def players(self) -> Iterator[Player]:
        """Yields the `records` as model instances."""
        for each in self.records:
            yield each.as_player() if isinstance(each, NewPlayer) else each

    @property
    def all_edits(self) -> list[EditedPlayer]:
        """Each changed record once, with any new club among its changes."""
        edits = {edit.player.pk: edit for edit in self.changed}
        for player, changes in self.club_edits:
            others = edits[player.pk].changes if player.pk in edits else {}
            edits[player.pk] = EditedPlayer(player, {**others, **changes})
        return list(edits.values())

    @property
    def updated(self) -> int:
        return len(self.all_edits)

    @property
    def summary(self) -> Text:
        return text(
            "Players added: %(added)s; updated: %(updated)s; unchanged: %(unchanged)s.",
            added=self.added,
            updated=self.updated,
            unchanged=len(self.records) - self.added - self.updated,
        )


def import_players(
    actor: Actor, source: FoundTables, options: ImportOptions = NO_OPTIONS
) -> ImportResult:
    """Adds to and updates the register, all or nothing. `source` comes from `PLAYERS.read`."""
    return import_parsed(actor, parse_file(source, options.id_prefix), options)


@transaction.atomic
def import_parsed(actor: Actor, parsed: ParsedFile, options: ImportOptions) -> ImportResult:
    """Does the rest of `import_players`, for a caller that has a transaction of its own."""
    imported = try_import(actor, parsed, options)
    refuse_errors(imported.findings)
    # A register file without dates means registered. A list of numbers and consents does not.
    if any("name" in table.columns and "sex" in table.columns for table in parsed.source.tables):
        known = [each for each in imported.records.others.values() if isinstance(each, Player)]
        doubtful = [player.pk for player in known if player.registration_unconfirmed]
        own = own_players(actor).filter(pk__among=doubtful)
        confirm_registrations(actor, list(own.values_list("pk", flat=True)))
    return imported


def refuse_errors(findings: list[Finding]) -> None:
    errors = errors_in(findings)
    if errors:
        message = text("Nothing was imported. Errors in the file: %(count)s.", count=len(errors))
        raise Refusal(message, errors)


def try_import(actor: Actor, parsed: ParsedFile, options: ImportOptions) -> ImportResult:
    """Imports players, and returns any errors among the findings instead of refusing.

    It is for an action that has errors of its own to add. If there is any error, that action must
    roll its transaction back.
    """
    actor.require(Permission.REGISTER, path=actor.authority_path)
    lock_register()
    checker = RowChecker(actor, parsed, rename=options.rename, identified=options.identified)
    checker.check(options.progress)
    if all(finding.severity != "error" for finding in checker.findings):
        checker.records.insert_newcomers(parsed.search_keys)
        update_players(actor, checker.edits, reason="")
        record_clubs({edit.player.pk: edit.player.club for edit in checker.club_edits})
    imported = ImportResult(
        records=checker.records,
        added=len(checker.records.newcomers),
        findings=[*parsed.source.findings, *_findings_of(checker, parsed.source)],
        changed=checker.edits,
        club_edits=checker.club_edits,
    )
    if imported.added or imported.updated:
        record(
            actor,
            "import-players",
            imported.summary,
            authority_path=actor.authority_path,
            options={"rename": options.rename, "id_prefix": options.id_prefix},
        )
        log_first_consents(actor, checker.records.newcomers, how="import")
        log_consent_changes(actor, imported.changed, how="import")
        raise_edition()
    return imported


def _findings_of(checker: RowChecker, source: FoundTables) -> Iterator[Finding]:
    places = {finding.row for finding in checker.findings}
    all_rows = enumerate(source.records()) if places else ()
    rows = {place: row for place, row in all_rows if place in places}
    for finding in sorted(checker.findings, key=lambda finding: finding.row):
        row = rows[finding.row]
        where = row.table.where(row.position, finding.column)
        yield Finding(finding.severity, "player", finding.message, where)
    if checker.added_authorities:
        message = text("Authorities added: %(paths)s.", paths=", ".join(checker.added_authorities))
        yield Finding("note", "authorities-added", message)
    if checker.records.unnumbered_count:
        message = text(
            "Players without a number, who are given one: %(count)s.",
            count=checker.records.unnumbered_count,
        )
        yield Finding("note", "numbers-assigned", message)


def export_players(actor: Actor) -> OutputSheet:
    """Returns the actor's players, private facts included, as `import_players` reads them back."""
    actor.require(Permission.REGISTER, path=actor.authority_path)
    summary = text("The register was exported")
    record(actor, "export-players", summary, authority_path=actor.authority_path)
    resource = PlayerResource()
    fields = resource.get_export_fields()
    players = own_players(actor).select_related("home").order_by("id")
    rows = ([field.export(player) for field in fields] for player in _with_clubs(players))
    return OutputSheet(_("Players"), resource.get_export_headers(), rows, text_columns=[0])


def _with_clubs(players: QuerySet[Player]) -> Iterator[Player]:
    clubs = latest_clubs(players.values_list("id", flat=True))
    for player in players.iterator(5000):
        player.club = clubs.get(player.pk, "")
        yield player
