"""The two sides, which hold the same office: the released commit, and this checkout."""

import os
import shutil
import signal
import subprocess
import sys
import tarfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import psycopg

from tests.processes import MANAGE, Office, fetch, free_port, wait_until
from tests.servers import postgresql

BASELINE_COMMIT = "27044f7"
SECONDS_TO_SETTLE = 5  # A server answers before its other processes have finished starting.
SIDES = ["baseline", "ours"]
CHECKOUT = MANAGE.parent
COMPILE_TRANSLATIONS = "import ratings_office.catalogues as c; c.compile_catalogues()"


class EventSize(msgspec.Struct):
    pk: int
    entrants: int


class OfficeContents(msgspec.Struct):
    """What the office holds, for its visitors to ask for."""

    numbers: list[str]
    names: list[str]
    masked: int
    long_career: str
    events: list[EventSize]
    large_event: int
    provinces: list[str]
    lists: list[str]  # Their addresses, oldest first.
    arbiters: list[str]
    password: str
    report: dict[str, Any]  # One that is not in the office yet.


class Side(Office):
    """An office, run by the code in the folder `code`."""

    def __init__(self, code: Path, home: Path, database_url: str = "") -> None:
        super().__init__(
            home,
            PYTHONPATH=str(code),
            DJANGO_SETTINGS_MODULE="ratings_office.settings",
            DATABASE_URL=database_url,
            REDIS_URL="",
            RATINGS_OFFICE_LANGUAGE="zh-hans",
        )
        self.code = code
        self.database_url = database_url

    def command(self, *words: object) -> list[str]:
        return [sys.executable, str(self.code / "manage.py"), *map(str, words)]

    def run(self, *words: object) -> str:
        return self._output_of(self.command(*words))

    def run_python(self, *words: object) -> str:
        """Runs Python with only this side's code on its path."""
        return self._output_of([sys.executable, "-P", *map(str, words)])

    def _output_of(self, command: list[str]) -> str:
        done = subprocess.run(command, env=self.environment, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise RuntimeError(f"{command} failed:\n{done.stderr}")
        return done.stdout

    @contextmanager
    def started(self, *words: object, apart: bool = False) -> Iterator[subprocess.Popen[bytes]]:
        """Starts a command. When the block ends, it is killed with all that it has started.

        One that is `apart` is as if from another terminal. Linux shares the processor equally
        between terminals, whatever the priorities within them.
        """
        with self.log.open("ab") as log:
            process = subprocess.Popen(
                self.command(*words),
                cwd=self.code,  # The baseline's workers import from the current folder first.
                env=self.environment,
                stdout=log,
                stderr=log,
                start_new_session=apart,
                process_group=None if apart else 0,
            )
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    @contextmanager
    def serving_by_default(self) -> Iterator[int]:
        """Runs `serve` with no option but its port, which it yields."""
        port = free_port()
        with self.started("serve", "--port", port) as server:
            health = f"http://127.0.0.1:{port}/healthz"
            wait_until(lambda: server.poll() is not None or fetch(health)[0] == 200)
            if server.poll() is not None:
                raise RuntimeError(self.log.read_text("utf-8"))
            time.sleep(SECONDS_TO_SETTLE)
            yield port

    @contextmanager
    def copy(self) -> Iterator["Side"]:
        """Yields a throw-away copy of the office, since the scenarios change it."""
        with TemporaryDirectory(prefix="bench-load-") as folder:
            home = shutil.copytree(self.home, Path(folder, "home"))
            _mark_backed_up(home)
            if not self.database_url:
                yield Side(self.code, home)
                return
            with psycopg.connect(self.database_url, autocommit=True) as database:
                database.execute("CREATE DATABASE copy TEMPLATE office STRATEGY FILE_COPY")
                yield Side(self.code, home, self.database_url.removesuffix("office") + "copy")
                database.execute("DROP DATABASE copy WITH (FORCE)")


class BuiltOffices:
    """Both sides' offices on SQLite. Whatever `folder` holds already is used again."""

    def __init__(self, folder: Path, *, players: int, seed: int) -> None:
        baseline = Side(folder / BASELINE_COMMIT, folder / f"load-baseline-{players}-{seed}")
        ours = Side(CHECKOUT, folder / f"load-ours-{players}-{seed}")
        self.seed = seed
        self.sides = {"baseline": baseline, "ours": ours}
        contents = folder / f"load-{players}-{seed}.json"
        if not baseline.code.exists():
            _export_baseline(baseline)
        if not contents.exists():
            print("Building the office with the baseline's code…", file=sys.stderr)
            shutil.rmtree(baseline.home, ignore_errors=True)
            baseline.run("migrate")
            script = Path(__file__).with_name("fill_baseline.py")
            contents.write_text(baseline.run_python(script, players, seed), "utf-8")
        if not ours.home.exists():
            print("Migrating a copy…", file=sys.stderr)
            unfinished = Side(CHECKOUT, folder / "unfinished")
            shutil.rmtree(unfinished.home, ignore_errors=True)
            shutil.copytree(baseline.home, unfinished.home)
            unfinished.run("migrate")
            unfinished.home.rename(ours.home)
        self.contents = msgspec.json.decode(contents.read_bytes(), type=OfficeContents)

    @contextmanager
    def opened(self, name: str, database: str) -> Iterator[Side]:
        """Yields one side's office on that database, to be copied."""
        side = self.sides[name]
        if database == "sqlite":
            side.run("migrate")  # The checkout may have moved on since the office was kept.
            _prepare_lists(side)
            yield side
            return
        with postgresql() as server, TemporaryDirectory(prefix="bench-load-") as folder:
            moved = Side(side.code, Path(folder, "home"), server.create_database("office"))
            moved.run("restore", self._backup())
            with psycopg.connect(moved.database_url, autocommit=True) as connection:
                connection.execute("VACUUM ANALYZE")  # As a server that has run for a day has.
            _prepare_lists(moved)
            yield moved

    def _backup(self) -> Path:
        """Returns the baseline's backup, which either side restores."""
        baseline = self.sides["baseline"]
        backup = baseline.home.with_suffix(".zip")
        if not backup.exists():
            baseline.run("backup", backup)
        return backup


def _mark_backed_up(home: Path) -> None:
    """Puts empty files for the nightly backups, or `serve` would make one while it is measured."""
    folder = home / "backups"
    folder.mkdir(exist_ok=True)
    today = datetime.now(UTC).date()
    for days in (-1, 0, 1):
        (folder / f"nightly-{today + timedelta(days=days)}.zip").touch()


def _prepare_lists(side: Side) -> None:
    """Makes our lists' arrays once, or `serve` would make them for each copy of the office."""
    if side.code == CHECKOUT:
        preparing = "from ratings.arrays.upkeep import prepare_arrays; prepare_arrays()"
        side.run_python("-c", f"import django; django.setup(); {preparing}")


def _export_baseline(baseline: Side) -> None:
    archive = subprocess.check_output(["git", "archive", BASELINE_COMMIT], cwd=CHECKOUT)
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(baseline.code, filter="data")
    baseline.run_python("-c", COMPILE_TRANSLATIONS)
