"""Writing a backup, from one snapshot of the database, while the office goes on working."""

import os
import tempfile
import zipfile
from collections.abc import Generator
from contextlib import closing, suppress
from pathlib import Path
from typing import IO

import msgspec
from django.conf import settings
from django.db import models
from django.db.models.functions import Cast
from django.utils import timezone

from common.db.migration_state import applied_migrations
from common.db.snapshots import snapshot
from common.findings import Refusal, text
from operations.backups import archive

UNFINISHED_SUFFIX = ".unfinished"
ROWS_A_FETCH = 500
BYTES_A_WRITE = 2**20


def write_backup(path: Path, progress: archive.Progress = archive.no_progress) -> archive.Manifest:
    """Writes the office to `path`. The file appears whole or not at all."""
    if not path.parent.is_dir():
        raise Refusal(text("There is no folder %(path)s.", path=path.parent))
    if path.exists() and not _may_replace(path):
        raise Refusal(text("%(path)s exists and is not a backup, so it was left alone.", path=path))
    descriptor, temporary = tempfile.mkstemp(
        suffix=UNFINISHED_SUFFIX, prefix=f".{path.name}.", dir=path.parent
    )
    try:
        with os.fdopen(descriptor, "wb") as file:
            manifest = _write_zip(file, progress)
            file.flush()
            os.fsync(descriptor)
        Path(temporary).replace(path)
    finally:
        Path(temporary).unlink(missing_ok=True)
    return manifest


def _may_replace(path: Path) -> bool:
    """Returns whether the path is an empty file or an earlier backup."""
    if not path.is_file():
        return False
    if path.stat().st_size == 0:
        return True
    return zipfile.is_zipfile(path) and zipfile.Path(path, archive.MANIFEST).exists()


def _write_zip(file: IO[bytes], progress: archive.Progress) -> archive.Manifest:
    with zipfile.ZipFile(
        file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
    ) as backup:
        with snapshot():
            manifest = _write_tables(backup, progress)
        # An upload is stored before its row, so every upload that the snapshot names is there.
        manifest.uploads = _write_uploads(backup)
        backup.writestr(archive.MANIFEST, msgspec.json.encode(manifest, order="deterministic"))
    return manifest


def _write_uploads(backup: zipfile.ZipFile) -> int:
    """Adds the uploaded files, and returns how many there were."""
    count = 0
    for upload in sorted(settings.MEDIA_ROOT.rglob("*")):
        if upload.is_file():
            name = archive.UPLOADS + upload.relative_to(settings.MEDIA_ROOT).as_posix()
            with suppress(FileNotFoundError):  # Its draft has just been discarded.
                backup.write(upload, name)
                count += 1
    return count


def _write_tables(backup: zipfile.ZipFile, progress: archive.Progress) -> archive.Manifest:
    migrations = applied_migrations()
    if not migrations:
        raise Refusal(
            text("There is no office here to back up. Check RATINGS_OFFICE_HOME and DATABASE_URL.")
        )
    stored = archive.models_after(migrations)
    tables = {
        name: archive.StoredTable(
            columns=list(archive.stored_fields(model)), rows=model._base_manager.count()
        )
        for name, model in stored.items()
    }
    manifest = archive.Manifest(
        format=archive.FORMAT,
        made_at=timezone.now(),
        migrations=migrations,
        tables=tables,
        uploads=0,
    )
    done = 0
    for name, model in stored.items():
        with (
            backup.open(archive.table_file(name), "w", force_zip64=True) as member,
            closing(_encode_rows(model)) as chunks,
        ):
            for lines in chunks:
                member.write(lines)
                done += lines.count(b"\n")
                progress(done, manifest.rows)
    return manifest


def _encode_rows(model: type[models.Model]) -> Generator[bytearray, None, None]:
    """Yields the table as JSON lines, about a megabyte at a time."""
    columns = [_column_to_select(field) for field in archive.stored_fields(model).values()]
    encoder = msgspec.json.Encoder()
    lines = bytearray()
    for row in model._base_manager.order_by().values_list(*columns).iterator(ROWS_A_FETCH):
        encoder.encode_into(row, lines, -1)  # -1 appends.
        lines += b"\n"
        if len(lines) >= BYTES_A_WRITE:
            yield lines
            lines = bytearray()
    yield lines


def _column_to_select(field: models.Field) -> Cast | str:
    if isinstance(field, models.JSONField):
        # JSON travels as its text, which also keeps its null apart from SQL's.
        return Cast(field.attname, models.TextField())
    return field.attname
