"""Restores a backup in one transaction.

The tables are made as the backup knew them, filled, and then migrated.
"""

import datetime
import decimal
import io
import shutil
import tempfile
import uuid
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import IO, Any, cast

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
from operations.upgrades.owed import do_owed_rebuilds
from players.edition import raise_edition

# The fields that JSON holds as text, and that each database takes in its own way.
TYPES_STORED_AS_TEXT = {
    "BinaryField": bytes,
    "DateField": datetime.date,
    "DateTimeField": datetime.datetime,
    "DecimalField": decimal.Decimal,
    "DurationField": datetime.timedelta,
    "TimeField": datetime.time,
    "UUIDField": uuid.UUID,
}
ROWS_A_REPORT = 10_000
VALUES_REMEMBERED = 10_000
STAGING_PREFIX = "restoring-"


class DamagedBackup(Exception):
    """A part of the backup, named in the message, does not agree with its manifest."""


SIGNS_OF_DAMAGE = (
    DamagedBackup,
    DataError,
    EOFError,
    IntegrityError,
    KeyError,
    NotImplementedError,
    ValueError,
    msgspec.DecodeError,
    zipfile.BadZipFile,
    zlib.error,
)


def restore_backup(
    actor: Actor,
    path: Path,
    dry_run: bool = False,
    progress: archive.Progress = archive.no_progress,
) -> archive.Manifest:
    """Restores the backup into an office that holds no data.

    A dry run does the same work and rolls it back, so it proves that the file restores.
    """
    actor.require_officer()
    with (
        path.open("rb") as file,
        _refusing_damage(path),
        zipfile.ZipFile(file) as backup,
        tempfile.TemporaryDirectory(prefix=STAGING_PREFIX, dir=settings.HOME) as staging,
    ):
        manifest = _read_manifest(backup)
        stored = archive.models_after(manifest.migrations)
        # SQLite alters tables in a transaction only if foreign keys were switched off before it.
        with connection.constraint_checks_disabled(), transaction.atomic():
            _drop_empty_office()
            _remove_abandoned_staging(keep=Path(staging))
            _migrate(manifest.migrations)
            _load_tables(backup, manifest, stored, progress)
            _migrate(shipped_migrations())
            do_owed_rebuilds()
            _unpack_uploads(backup, manifest, staging)
            day = timezone.localdate(manifest.made_at)
            record(actor, "restore", text("Restored the backup of %(day)s", day=day))
            raise_edition()
            if dry_run:
                transaction.set_rollback(True)
            elif manifest.uploads:
                # Before the commit: a file without its row is harmless, and the reverse is not.
                unpacked = Path(staging, archive.UPLOADS)
                shutil.copytree(
                    unpacked, settings.MEDIA_ROOT, copy_function=shutil.move, dirs_exist_ok=True
                )
    if not dry_run:
        for session in Path(settings.SESSION_FILE_PATH).glob("*"):
            session.unlink(missing_ok=True)  # It was a key to the office that was here before.
    return manifest


@contextmanager
def _refusing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except SIGNS_OF_DAMAGE as cause:
        raise Refusal(
            text("%(path)s is damaged, or is not a backup: %(cause)s", path=path, cause=cause)
        ) from cause


def _read_manifest(backup: zipfile.ZipFile) -> archive.Manifest:
    content = msgspec.json.decode(backup.read(archive.MANIFEST), type=dict)
    if content["format"] != archive.FORMAT:
        raise archive.from_newer_version(content["format"])
    return msgspec.convert(content, archive.Manifest)


def _remove_abandoned_staging(keep: Path) -> None:
    """Removes the folders left by restores that were killed."""
    for folder in list(settings.HOME.glob(f"{STAGING_PREFIX}*")):
        if folder != keep:
            shutil.rmtree(folder)


def _drop_empty_office() -> None:
    """Drops the office's tables. Refuses if they hold data."""
    tables = [connection.ops.quote_name(table) for table in archive.office_tables()]
    is_postgresql = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        if is_postgresql and tables:
            # Reading may go on, but nothing can arrive between the check and the drop.
            cursor.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
        if archive.holds_data():
            raise Refusal(
                text(
                    "This office holds data. "
                    "Restore into a new RATINGS_OFFICE_HOME or an empty database."
                )
            )
        cascade = " CASCADE" if is_postgresql else ""
        for table in tables:
            cursor.execute(f"DROP TABLE {table}{cascade}")


def _migrate(wanted: set[tuple[str, str]]) -> None:
    """Applies those of the wanted migrations that the database has not had."""

    def run_pending_checks(*step: object) -> None:
        # PostgreSQL alters no table whose checks are pending from a data migration.
        if connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, progress_callback=run_pending_checks)
    whole_plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [
        (migration, backwards)
        for migration, backwards in whole_plan
        if (migration.app_label, migration.name) in wanted
    ]
    executor.migrate([], plan=plan)


def _load_tables(
    backup: zipfile.ZipFile,
    manifest: archive.Manifest,
    stored: dict[str, type[models.Model]],
    progress: archive.Progress,
) -> None:
    differing = stored.keys() ^ manifest.tables.keys()
    if differing:
        raise DamagedBackup(min(differing))
    done = 0
    with connection.cursor() as cursor:
        for name, model in stored.items():
            table = manifest.tables[name]
            fields = archive.stored_fields(model)
            if fields.keys() != set(table.columns):
                raise DamagedBackup(name)
            # Migrations add rows of their own, such as the provinces.
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")
            with backup.open(archive.table_file(name)) as member:
                rows = _decode_rows(member, [fields[column] for column in table.columns])
                rows = _with_progress(rows, progress, before=done, total=manifest.rows)
                insert_rows(model, table.columns, rows)
                refresh_statistics(table.rows, model)
            if model._base_manager.count() != table.rows:
                raise DamagedBackup(name)
            done += table.rows
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(stored.values())):
            cursor.execute(statement)


def _decode_rows(member: IO[bytes], fields: list[models.Field]) -> Iterator[list[Any]]:
    """Yields each line's values as the database's driver takes them."""
    converters = {
        column: _converter_for(field)
        for column, field in enumerate(fields)
        if field.get_internal_type() in TYPES_STORED_AS_TEXT
    }
    decoder = msgspec.json.Decoder(list)
    for line in io.BufferedReader(cast(io.RawIOBase, member)):  # Zip's own is slow at lines.
        row = decoder.decode(line)
        if len(row) != len(fields):
            raise DamagedBackup(member.name)
        for column, convert in converters.items():
            if row[column] is not None:
                row[column] = convert(row[column])
        yield row


def _converter_for(field: models.Field) -> Callable[[object], object]:
    """Returns a function from the field's text to its value for the driver. Most dates recur."""
    value_type = TYPES_STORED_AS_TEXT[field.get_internal_type()]
    prepare = partial(field.get_db_prep_save, connection=transaction.get_connection())
    prepare_once = lru_cache(VALUES_REMEMBERED)(prepare)
    return lambda stored: prepare_once(msgspec.convert(stored, value_type))


def _with_progress(
    rows: Iterator[list[Any]], progress: archive.Progress, before: int, total: int
) -> Iterator[list[Any]]:
    for done, row in enumerate(rows, before):
        if done % ROWS_A_REPORT == 0:
            progress(done, total)
        yield row


def _unpack_uploads(backup: zipfile.ZipFile, manifest: archive.Manifest, folder: str) -> None:
    uploads = [name for name in backup.namelist() if name.startswith(archive.UPLOADS)]
    if len(uploads) != manifest.uploads:
        raise DamagedBackup(archive.UPLOADS)
    backup.extractall(folder, uploads)  # This keeps every name inside the folder.
