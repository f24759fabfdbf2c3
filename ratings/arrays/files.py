"""The files in which all processes share the arrays. Each can be made again from the database."""

import logging
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

logger = logging.getLogger("ratings_office.arrays")

Array = NDArray[Any]


def arrays_folder() -> Path:
    return settings.HOME / "arrays"


def load_arrays(path: Path) -> dict[str, Array] | None:
    """Returns a file's arrays by name, or None if it is missing or fails its checksum."""
    try:
        with path.open("rb") as file:
            return dict(np.load(file))
    except (OSError, BadZipFile, EOFError, ValueError):
        return None


def save_arrays(path: Path, **arrays: Any) -> None:
    """Writes a file, which appears whole. A full disk stops neither a page nor a list's issue."""
    unfinished = path.with_name(f"{path.name}.{secrets.token_hex(8)}.unfinished")
    try:
        path.parent.mkdir(exist_ok=True)
        with unfinished.open("wb") as file:
            np.savez(file, **arrays)
        unfinished.replace(path)
    except OSError as cause:
        logger.warning("%s could not be written: %s", path, cause)
        with suppress(OSError):
            unfinished.unlink()
