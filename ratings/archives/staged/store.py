"""Keeps an archive's uploads as one bundle, in a folder that is not served or backed up."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from pathlib import Path

import msgspec
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from common.db.transactions import before_commit
from common.findings import Refusal, text
from ratings.models import StagedArchive
from tournaments.submissions.sources import OriginalFile

KEPT_FOR = timedelta(days=30)


def bundle_folder() -> Path:
    return settings.HOME / "archives"


def store_files(archive: StagedArchive, files: Sequence[OriginalFile]) -> None:
    """Gives the archive a new bundle, so that a rollback leaves its old one whole."""
    drop_files(archive)
    archive.bundle = secrets.token_hex(16)
    bundle_folder().mkdir(exist_ok=True, mode=0o700)
    path = bundle_folder() / archive.bundle

    def write() -> None:
        path.write_bytes(msgspec.msgpack.encode(files))

    before_commit(write)


def stored_files(archive: StagedArchive) -> list[OriginalFile]:
    """Returns the uploads. A restored office has none, since a backup leaves them out."""
    try:
        data = (bundle_folder() / archive.bundle).read_bytes()
    except FileNotFoundError:
        return []
    return msgspec.msgpack.decode(data, type=list[OriginalFile])


def require_files(archive: StagedArchive) -> list[OriginalFile]:
    files = stored_files(archive)
    if not files:
        raise Refusal(text("The office no longer has the files. Add them again."))
    return files


def drop_files(archive: StagedArchive) -> None:
    """Removes the archive's bundle once the transaction commits."""
    if archive.bundle:
        transaction.on_commit(partial((bundle_folder() / archive.bundle).unlink, missing_ok=True))
        archive.bundle = ""


@transaction.atomic
def remove_abandoned() -> None:
    """Removes the archives that nobody has worked on for a month."""
    abandoned = StagedArchive.objects.filter(changed_at__lt=timezone.now() - KEPT_FOR)
    for archive in abandoned.select_for_update():
        drop_files(archive)
        archive.delete()


def unused_bundles() -> list[Path]:
    used = set(StagedArchive.objects.values_list("bundle", flat=True))
    return [path for path in bundle_folder().glob("*") if path.name not in used]
