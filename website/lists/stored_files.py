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


def open_stored(stamp: str, key: str, write: Callable[[IO[bytes]], None]) -> IO[bytes]:
    """Opens a stored workbook, and first has `write` make it if there is none.

    A workbook with another `stamp` can never be asked for again, so it is deleted.
    """
    folder = downloads_folder()
    path = folder / f"{stamp}-{key}.xlsx"
    with suppress(FileNotFoundError):
        return path.open("rb")
    folder.mkdir(exist_ok=True)
    with (folder / "lock").open("ab") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not path.exists():  # Whoever held the lock may have been making this very file.
            _delete_old_files(stamp)
            unfinished = folder / "unfinished"
            with unfinished.open("wb") as target:
                write(target)
            unfinished.replace(path)
        return path.open("rb")


def _delete_old_files(stamp: str) -> None:
    workbooks = downloads_folder().glob("*.xlsx")
    newest_first = sorted(workbooks, key=lambda path: path.stat().st_mtime, reverse=True)
    for place, path in enumerate(newest_first, 1):
        if place >= MOST_FILES or not path.name.startswith(stamp):
            with suppress(PermissionError):  # Windows keeps a file that is being sent.
                path.unlink()
