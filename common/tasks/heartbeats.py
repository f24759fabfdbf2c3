"""When each periodic task last ran. Kept in files, so that it never waits for the database."""

import logging
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

logger = logging.getLogger(__name__)


class TaskRun(NamedTuple):
    at: datetime
    succeeded: bool


def note_run(task: str, succeeded: bool) -> None:
    path = _path(task, succeeded)
    try:
        path.parent.mkdir(exist_ok=True)
        path.touch()
    except OSError as cause:
        logger.warning("The run of %s could not be noted: %s", task, cause)


def last_run(task: str) -> TaskRun | None:
    runs = []
    for succeeded in (True, False):
        path = _path(task, succeeded)
        if path.exists():
            runs.append(TaskRun(at=changed_at(path), succeeded=succeeded))
    return max(runs, default=None)


def changed_at(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)


def _path(task: str, succeeded: bool) -> Path:
    outcome = "succeeded" if succeeded else "failed"
    return settings.HOME / "heartbeats" / f"{task}.{outcome}"
