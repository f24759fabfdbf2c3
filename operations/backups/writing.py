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

DRAFT_SUFFIX = ".unfinished"
ROWS_A_FETCH = 500
BYTES_A_WRITE = 1 << 20


def write_backup(
    path: Path, progress: archive.Progress = lambda done, total: None
) -> archive.Manifest:
    """The file appears whole or not at all."""
    if not path.parent.is_dir():
        raise Refusal(text("There is no folder %(path)s.", path=path.parent))
    if path.exists() and not _may_replace(path):
        raise Refusal(text("%(path)s exists and is not a backup, so it was left alone.", path=path))
    descriptor, draft = tempfile.mkstemp(DRAFT_SUFFIX, f".{path.name}.", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            manifest = _write_zip(file, progress)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return manifest


def _may_replace(path: Path) -> bool:
    if not path.is_file():
        return False
    return not path.stat().st_size or (
        zipfile.is_zipfile(path) and zipfile.Path(path, archive.MANIFEST).exists()
    )


def _write_zip(file: IO[bytes], progress: archive.Progress) -> archive.Manifest:
    with zipfile.ZipFile(
        file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
    ) as backup:
        with snapshot():
            manifest = _write_tables(backup, progress)
        # A file is stored before the row that names it, so these are all that the snapshot knows of.
        for upload in sorted(settings.MEDIA_ROOT.rglob("*")):
            if upload.is_file():
                with suppress(FileNotFoundError):  # Its draft has just been discarded.
                    backup.write(
                        upload, archive.UPLOADS + upload.relative_to(settings.MEDIA_ROOT).as_posix()
                    )
                    manifest.uploads += 1
        backup.writestr(archive.MANIFEST, msgspec.json.encode(manifest, order="deterministic"))
    return manifest


def _write_tables(backup: zipfile.ZipFile, progress: archive.Progress) -> archive.Manifest:
    if not (migrations := applied_migrations()):
        raise Refusal(
            text("There is no office here to back up. Check RATINGS_OFFICE_HOME and DATABASE_URL.")
        )
    stored = archive.models_after(migrations)
    tables = {
        name: archive.Table(list(archive.stored_fields(model)), model._base_manager.count())
        for name, model in stored.items()
    }
    manifest = archive.Manifest(archive.FORMAT, timezone.now(), migrations, tables, uploads=0)
    done = 0
    for name, model in stored.items():
        with (
            backup.open(archive.member_for(name), "w", force_zip64=True) as member,
            closing(_lines(model)) as chunks,
        ):
            for lines in chunks:
                member.write(lines)
                done += lines.count(b"\n")
                progress(done, manifest.rows)
    return manifest


def _lines(model: type[models.Model]) -> Generator[bytearray, None, None]:
    # JSON travels as its text, which also keeps its null apart from SQL's.
    columns = [
        Cast(field.attname, models.TextField())
        if isinstance(field, models.JSONField)
        else field.attname
        for field in archive.stored_fields(model).values()
    ]
    encoder, lines = msgspec.json.Encoder(), bytearray()
    for row in model._base_manager.order_by().values_list(*columns).iterator(ROWS_A_FETCH):
        encoder.encode_into(row, lines, -1)
        lines += b"\n"
        if len(lines) >= BYTES_A_WRITE:
            yield lines
            lines = bytearray()
    yield lines
