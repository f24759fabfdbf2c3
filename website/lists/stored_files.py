"""Lists' files that have been made already, shared by every process."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.conf import settings

MOST_FILES = 40
UNFINISHED_SUFFIX = ".unfinished"


def downloads_folder() -> Path:
    return settings.HOME / "downloads"


def store_file(name: str, write: Callable[[IO[bytes]], None]) -> None:
    """Has `write` make a file, which then appears whole. Its name begins with a stamp and `-`."""
    folder = downloads_folder()
    folder.mkdir(exist_ok=True)
    unfinished = folder / f"{secrets.token_hex(8)}{UNFINISHED_SUFFIX}"
    try:
        with unfinished.open("wb") as target:
            write(target)
        _delete_old_files(stamp=name.partition("-")[0])
        with suppress(PermissionError):  # On Windows: the same file is there, and is being sent.
            unfinished.replace(folder / name)
    finally:
        unfinished.unlink(missing_ok=True)


def _delete_old_files(stamp: str) -> None:
    """A file with another stamp may show a name that is now masked, so it is deleted."""
    ages = {}
    for path in downloads_folder().glob("*-*"):
        with suppress(FileNotFoundError):  # Another process is doing the same.
            ages[path] = path.stat().st_mtime
    for place, path in enumerate(sorted(ages, key=ages.__getitem__, reverse=True), 1):
        if place >= MOST_FILES or not path.name.startswith(stamp):
            with suppress(PermissionError):  # Windows keeps a file that is being sent.
                path.unlink(missing_ok=True)
