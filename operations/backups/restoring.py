"""Restoring a backup, in one transaction: the tables are made as the backup knew them, filled, and then migrated."""

import datetime
import decimal
import shutil
import tempfile
import uuid
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import msgspec
from django.conf import settings
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from accounts.actors import Actor
from accounts.audit import record
from common.db.bulk import insert_rows, refresh_statistics
from common.db.migration_state import shipped_migrations
from common.findings import Refusal, text
from operations.backups import archive
from players.edition import raise_edition

# What JSON holds as text, and each database takes in its own way.
TYPES = {
    "BinaryField": bytes,
    "DateField": datetime.date,
    "DateTimeField": datetime.datetime,
    "DecimalField": decimal.Decimal,
    "DurationField": datetime.timedelta,
    "TimeField": datetime.time,
    "UUIDField": uuid.UUID,
}
ROWS_A_REPORT = 10_000
STAGING = "restoring-"


class Damaged(Exception):
    pass


def restore_backup(
    actor: Actor,
    path: Path,
    dry_run: bool = False,
    progress: archive.Progress = lambda done, total: None,
) -> archive.Manifest:
    """A dry run does all the same work and rolls it back, so it proves that the file restores."""
    actor.require_officer()
    with (
        path.open("rb") as file,
        _refusing_damage(path),
        zipfile.ZipFile(file) as backup,
        tempfile.TemporaryDirectory(prefix=STAGING, dir=settings.HOME) as staging,
    ):
        manifest = _read_manifest(backup)
        stored = archive.models_after(manifest.migrations)
        # SQLite alters tables inside a transaction only if foreign keys were switched off before it.
        with connection.constraint_checks_disabled(), transaction.atomic():
            _drop_empty_office()
            for abandoned in set(settings.HOME.glob(f"{STAGING}*")) - {
                Path(staging)
            }:  # By a restore that was killed.
                shutil.rmtree(abandoned)
            _migrate(manifest.migrations)
            _load_tables(backup, manifest, stored, progress)
            _migrate(shipped_migrations())
            _unpack_uploads(backup, manifest, staging)
            record(
                actor,
                "restore",
                text("Restored the backup of %(day)s", day=timezone.localdate(manifest.made_at)),
            )
            raise_edition()
            if dry_run:
                transaction.set_rollback(True)
            elif (
                manifest.uploads
            ):  # Before the commit: a file without its row is harmless, and the reverse is not.
                unpacked = Path(staging, archive.UPLOADS)
                shutil.copytree(
                    unpacked, settings.MEDIA_ROOT, copy_function=shutil.move, dirs_exist_ok=True
                )
    return manifest


@contextmanager
def _refusing_damage(path: Path) -> Iterator[None]:
    unreadable = (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        NotImplementedError,
        ValueError,
    )
    try:
        yield
    except (Damaged, msgspec.DecodeError, DataError, IntegrityError, *unreadable) as cause:
        raise Refusal(
            text("%(path)s is damaged, or is not a backup: %(cause)s", path=path, cause=cause)
        ) from cause


def _read_manifest(backup: zipfile.ZipFile) -> archive.Manifest:
    content = msgspec.json.decode(backup.read(archive.MANIFEST), type=dict)
    if content["format"] != archive.FORMAT:
        raise Refusal(
            text(
                "This data is from a newer version of the office (%(name)s). Upgrade first.",
                name=content["format"],
            )
        )
    return msgspec.convert(content, archive.Manifest)


def _drop_empty_office() -> None:
    tables = [connection.ops.quote_name(table) for table in archive.office_tables()]
    is_postgresql = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        if (
            is_postgresql and tables
        ):  # Reading may go on, but nothing can arrive between the check and the drop.
            cursor.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
        if archive.holds_data():
            raise Refusal(
                text(
                    "This office holds data. Restore into a new RATINGS_OFFICE_HOME or an empty database."
                )
            )
        for table in tables:
            cursor.execute(
                f"DROP TABLE {table} CASCADE" if is_postgresql else f"DROP TABLE {table}"
            )


def _migrate(wanted: set[tuple[str, str]]) -> None:
    def settle(*step: object) -> None:
        if (
            connection.vendor == "postgresql"
        ):  # It alters no table whose checks are pending from a data migration.
            connection.check_constraints()

    executor = MigrationExecutor(connection, progress_callback=settle)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate(
        [], plan=[(each, back) for each, back in plan if (each.app_label, each.name) in wanted]
    )


def _load_tables(
    backup: zipfile.ZipFile,
    manifest: archive.Manifest,
    stored: dict[str, type[models.Model]],
    progress: archive.Progress,
) -> None:
    if differing := stored.keys() ^ manifest.tables.keys():
        raise Damaged(min(differing))
    done = 0
    with connection.cursor() as cursor:
        for name, model in stored.items():
            table, fields = manifest.tables[name], archive.stored_fields(model)
            if fields.keys() != set(table.columns):
                raise Damaged(name)
            cursor.execute(
                f"DELETE FROM {connection.ops.quote_name(name)}"
            )  # Such as the shipped provinces.
            with backup.open(archive.member_for(name)) as member:
                rows = _rows(member, [fields[column] for column in table.columns])
                insert_rows(model, table.columns, _reporting(rows, progress, done, manifest.rows))
                refresh_statistics(table.rows, model)
            if model._base_manager.count() != table.rows:
                raise Damaged(name)
            done += table.rows
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(stored.values())):
            cursor.execute(statement)


def _rows(member: IO[bytes], fields: list[models.Field]) -> Iterator[list[Any]]:
    database = transaction.get_connection()
    typed = [
        (index, kind, field.get_db_prep_save)
        for index, field in enumerate(fields)
        if (kind := TYPES.get(field.get_internal_type()))
    ]
    decode = msgspec.json.Decoder(list).decode
    for line in member:
        row = decode(line)
        if len(row) != len(fields):
            raise Damaged(member.name)
        for index, kind, prepare in typed:
            if row[index] is not None:
                row[index] = prepare(msgspec.convert(row[index], kind), database)
        yield row


def _reporting(
    rows: Iterator[list[Any]], progress: archive.Progress, before: int, total: int
) -> Iterator[list[Any]]:
    for done, row in enumerate(rows, before):
        if not done % ROWS_A_REPORT:
            progress(done, total)
        yield row


def _unpack_uploads(backup: zipfile.ZipFile, manifest: archive.Manifest, folder: str) -> None:
    uploads = [name for name in backup.namelist() if name.startswith(archive.UPLOADS)]
    if len(uploads) != manifest.uploads:
        raise Damaged(archive.UPLOADS)
    backup.extractall(folder, uploads)  # Which keeps every name inside the folder.
