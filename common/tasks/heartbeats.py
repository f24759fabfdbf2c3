"""When each periodic task last ran. Kept in files, so that noting it never waits for the database."""

import logging
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

logger = logging.getLogger(__name__)


class Run(NamedTuple):
    at: datetime
    succeeded: bool


def note_run(task: str, succeeded: bool) -> None:
    path = _path(task, succeeded)
    try:
        path.parent.mkdir(exist_ok=True)
        path.touch()
    except OSError as cause:
        logger.warning("The run of %s could not be noted: %s", task, cause)


def last_run(task: str) -> Run | None:
    paths = {succeeded: _path(task, succeeded) for succeeded in (True, False)}
    return max(
        (Run(changed_at(path), succeeded) for succeeded, path in paths.items() if path.exists()),
        default=None,
    )


def changed_at(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)


def _path(task: str, succeeded: bool) -> Path:
    return settings.HOME / "heartbeats" / f"{task}.{'succeeded' if succeeded else 'failed'}"
