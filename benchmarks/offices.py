"""Builds the offices that are measured, and runs measurements in them."""

import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from benchmarks.specs import Figures, Measurement
from tests.processes import Office
from tests.servers import postgresql

Offices = dict[str, Office]  # By name: "full", "tenth", "old" and "empty".
OLD_OFFICE_SHARE = 0.015  # Of the players: 3,000 beside 200,000.


def build_offices(folder: Path, *, players: int, seed: int, repeats: int) -> Offices:
    """Returns the offices on SQLite. Any that `folder` holds already is used again."""
    old = round(players * OLD_OFFICE_SHARE)
    sizes = {"full": players, "tenth": players // 10, "old": old, "empty": 0}
    offices = {
        name: Office(
            folder / f"{name}-{size}-{seed}",
            BENCH_PLAYERS=str(size),
            BENCH_SEED=str(seed),
            BENCH_REPEATS=str(repeats),
            DATABASE_URL="",
            REDIS_URL="",
            RATINGS_OFFICE_LANGUAGE="zh-hans",
        )
        for name, size in sizes.items()
    }

    def build(name: str) -> None:
        office = offices[name]
        marker = office.home / "built"
        if marker.exists():
            return
        office.run("migrate")
        if sizes[name]:
            builder = "old_office" if name == "old" else "federation"
            _run_measurements(office, [Measurement(f"{builder}:time_loading")])
        marker.touch()

    print("Building the offices…", file=sys.stderr)
    with ThreadPoolExecutor() as pool:
        list(pool.map(build, offices))
    return offices


@contextmanager
def copies_on_postgresql(offices: Offices) -> Iterator[Offices]:
    """Yields the same offices on a new PostgreSQL server, restored from their backups."""
    print("Copying the offices to PostgreSQL…", file=sys.stderr)
    with postgresql() as server, TemporaryDirectory() as folder:
        urls = {name: server.create_database(name) for name in offices}

        def copy(name: str) -> Office:
            original = offices[name]
            backup = original.home / "backup.zip"
            if not backup.exists():
                original.run("backup", backup)
            home = Path(folder, name)
            moved = {"RATINGS_OFFICE_HOME": str(home), "DATABASE_URL": urls[name]}
            office = Office(home, **original.environment | moved)
            office.run("restore", backup)
            return office

        with ThreadPoolExecutor() as pool:
            copies = list(pool.map(copy, offices))
        yield dict(zip(offices, copies, strict=True))


def take_measurements(
    offices: Offices, measurements: list[Measurement]
) -> dict[Measurement, Figures]:
    """Takes each measurement in its own office, one at a time."""
    figures = {}
    for name, office in offices.items():
        batch = [measurement for measurement in measurements if measurement.office == name]
        if batch:
            figures.update(zip(batch, _run_measurements(office, batch), strict=True))
    return figures


def _run_measurements(office: Office, measurements: list[Measurement]) -> list[Figures]:
    process = subprocess.run(
        [sys.executable, "-m", "benchmarks.measure"],
        input=msgspec.json.encode(measurements),
        env=office.environment,
        stdout=subprocess.PIPE,
        check=True,
    )
    return msgspec.json.decode(process.stdout, type=list[Figures])
