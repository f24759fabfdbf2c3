"""Workbooks that have been made already, shared by every process."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.files import locks

MOST_FILES = 40


def downloads_folder() -> Path:
    return settings.HOME / "downloads"


def open_stored(era: str, key: str, write: Callable[[IO[bytes]], None]) -> IO[bytes]:
    """Makes the file if there is none. A copy from another `era` can never be asked for again, and is deleted."""
    path = downloads_folder() / f"{era}-{key}.xlsx"
    with suppress(FileNotFoundError):
        return path.open("rb")
    path.parent.mkdir(exist_ok=True)
    with (path.parent / "lock").open("ab") as lock:
        locks.lock(lock, locks.LOCK_EX)  # Whoever had it may have been making this very file.
        if not path.exists():
            _delete_old_copies(era)
            unfinished = path.with_name("unfinished")
            with unfinished.open("wb") as target:
                write(target)
            unfinished.replace(path)
        return path.open("rb")


def _delete_old_copies(era: str) -> None:
    newest_first = sorted(
        downloads_folder().glob("*.xlsx"), key=lambda path: path.stat().st_mtime, reverse=True
    )
    for place, path in enumerate(newest_first, 1):
        if place >= MOST_FILES or not path.name.startswith(era):
            with suppress(PermissionError):  # Windows keeps a file that is being sent.
                path.unlink()
