"""The `ratings-office` command, which is `manage.py` under its installed name."""

import io
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

# What would tie the demo to a real office's data, address or mail server.
REAL_OFFICE_SETTINGS = (
    "DATABASE_URL",
    "REDIS_URL",
    "EMAIL_URL",
    "RATINGS_OFFICE_URL",
    "RATINGS_OFFICE_SECRET_KEY",
    "RATINGS_OFFICE_BACKUPS",
)


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "ratings_office.settings"
    os.umask(0o077)  # The database, backups and uploads hold children's details.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would otherwise use its code page, and end a CSV's lines with two returns.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    if sys.argv[1:2] == ["demo"]:
        with _throw_away_office():
            _run_command()
    else:
        _run_command()


def _run_command() -> None:
    try:
        settings.INSTALLED_APPS  # noqa: B018 - loads the settings
    except (ImproperlyConfigured, OSError, ValueError) as cause:
        sys.exit(f"The office's settings cannot be used: {cause}")
    try:
        execute_from_command_line()
    except OperationalError as cause:  # From Django's own commands, such as `migrate`.
        sys.exit(f"The database cannot be used: {cause}")
    except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)


@contextmanager
def _throw_away_office() -> Iterator[None]:
    """Points the environment at a temporary home, and away from any real office."""
    for name in REAL_OFFICE_SETTINGS:
        os.environ.pop(name, None)
    # Windows cannot delete a database that is still open.
    folder = tempfile.TemporaryDirectory(prefix="ratings-office-demo-", ignore_cleanup_errors=True)
    with folder as home:
        os.environ.update(RATINGS_OFFICE_HOME=home, RATINGS_OFFICE_DEMO="true")
        yield
