"""The office's own backups, and clearing away what has expired."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.backends.file import SessionStore
from django.utils import timezone

from accounts.jobs.store import files_folder, job_store
from common.http.sent_forms.store import replies_folder
from common.tasks.heartbeats import changed_at
from operations.backups.archive import holds_data
from operations.backups.writing import UNFINISHED_SUFFIX, write_backup
from players.importing.staging import staging_folder
from ratings.archives.staged.store import remove_abandoned, unused_bundles
from ratings.arrays.upkeep import spare_array_files
from tournaments.submissions.uploads import PARTIAL_SUFFIX, upload_folder

logger = logging.getLogger("ratings_office.backups")

NIGHTLY_HOUR = 3


def back_up_nightly() -> None:
    """Makes last night's backup if it is missing, so a machine that was off catches up."""
    night = (timezone.localtime() - timedelta(hours=NIGHTLY_HOUR)).date()
    already_made = (settings.BACKUP_FOLDER / f"nightly-{night}.zip").exists()
    if not settings.IS_DEMO and not already_made and holds_data():
        _back_up("nightly", str(night))


def back_up_before_migrating() -> Path:
    return _back_up("before-migrating", f"{timezone.localtime():%Y-%m-%d-%H%M%S}")


def kept_backups() -> list[Path]:
    """Returns the backups in the office's folder, newest first."""
    return sorted(settings.BACKUP_FOLDER.glob("*.zip"), key=changed_at, reverse=True)


def tidy() -> None:
    """Removes expired sessions, jobs, forms' replies and archives, and day-old temporary files."""
    SessionStore.clear_expired()
    job_store().expire()
    # A page left open can be reloaded for as long as its session lasts.
    _remove_stale(replies_folder().glob("*"), age=timedelta(seconds=settings.SESSION_COOKIE_AGE))
    _remove_stale(staging_folder().glob("*"))
    _remove_stale(files_folder().glob("*"))
    remove_abandoned()
    _remove_stale(unused_bundles())
    # What a process that was killed left half written.
    _remove_stale(settings.BACKUP_FOLDER.glob(f".*{UNFINISHED_SUFFIX}"))
    _remove_stale(upload_folder().glob(f"*{PARTIAL_SUFFIX}"))
    _remove_stale((settings.HOME / "downloads").glob("*"))
    _remove_stale(spare_array_files())


def _back_up(kind: str, label: str) -> Path:
    """Writes a backup, and only then removes the oldest of its kind."""
    settings.BACKUP_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = settings.BACKUP_FOLDER / f"{kind}-{label}.zip"
    write_backup(path)
    logger.info("Backed up to %s", path)
    newest_first = sorted(settings.BACKUP_FOLDER.glob(f"{kind}-????-??-??*.zip"), reverse=True)
    for old in newest_first[settings.BACKUPS_KEPT :]:
        old.unlink(missing_ok=True)
    return path


def _remove_stale(paths: Iterable[Path], age: timedelta = timedelta(days=1)) -> None:
    oldest_kept = timezone.now() - age
    for path in paths:
        with suppress(FileNotFoundError):  # Its owner has just finished with it.
            if changed_at(path) < oldest_kept:
                path.unlink()
