"""`make bench`: builds the offices, takes each measurement beside its baseline, and prints Markdown tables."""

import argparse
import json
import os
import platform
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import engine
from benchmarks.targets import ROWS
from tests.processes import Office
from tests.servers import postgresql, postgresql_programs

Offices = dict[str, Office]
ENGINE_TARGET = 3


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--players", type=int, default=200_000, help="with five games to each")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--database", choices=["sqlite", "postgresql"], help="by default, both")
    parser.add_argument(
        "--only", default="", help="only the rows whose measurement has this in its name"
    )
    parser.add_argument(
        "--keep", type=Path, help="a folder that keeps the offices from one run to the next"
    )
    parser.add_argument(
        "--sweep", action="store_true", help="time every other page and command instead"
    )
    return parser.parse_args()


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def in_office(office: Office, *arguments: object) -> str:
    command = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.run(
        command, env=office.environment, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def build_offices(folder: Path, players: int, seed: int) -> Offices:
    offices = {}
    for name, size in ("full", players), ("tenth", players // 10), ("empty", players):
        settings = {
            "BENCH_PLAYERS": str(size),
            "BENCH_SEED": str(seed),
            "DATABASE_URL": "",
            "REDIS_URL": "",
        }
        office = offices[name] = Office(folder / f"{name}-{players}-{seed}", **settings)
        office.environment["RATINGS_OFFICE_LANGUAGE"] = "zh-hans"
        if not (office.home / "built").exists():
            say(f"Building the {name} office…")
            office.run("migrate")
            if name != "empty":
                in_office(office, "benchmarks.measure", "load")
            (office.home / "built").touch()
    return offices


def on_postgresql(offices: Offices, stack: ExitStack) -> Offices:
    server, folder = (
        stack.enter_context(postgresql()),
        Path(stack.enter_context(TemporaryDirectory())),
    )
    moved = {}
    for name, office in offices.items():
        say(f"Moving the {name} office to PostgreSQL…")
        if not (backup := office.home / "backup.zip").exists():
            office.run("backup", backup)
        place = {
            "RATINGS_OFFICE_HOME": str(folder / name),
            "DATABASE_URL": server.create_database(name),
        }
        moved[name] = Office(folder / name, **office.environment | place)
        moved[name].run("restore", backup)
    return moved


def shown(name: str, value: float, megabytes: int) -> str:
    if name.endswith("_queries"):
        return f"{value} queries"
    return (
        f"{value:.2f} s, {megabytes} MB" if value >= 1 else f"{value * 1000:.3g} ms, {megabytes} MB"
    )


def compare(offices: Offices, only: str) -> Iterator[str]:
    @cache
    def take(measurement: str) -> tuple[float, int]:
        name, _, office = measurement.partition("@")
        return tuple(json.loads(in_office(offices[office or "full"], "benchmarks.measure", name)))

    yield "| work | ours, peak memory | baseline | its time, peak memory | ratio | target |\n|---|---|---|---|---|---|"
    for row in (row for row in ROWS if only in row.ours):
        ours, baseline = take(row.ours), take(row.baseline)
        cells = [row.work, shown(row.ours, *ours), row.against, shown(row.ours, *baseline)]
        yield f"| {' | '.join(cells)} | {row.ratio(ours[0], baseline[0])} |"


def sweep(offices: Offices) -> Iterator[str]:
    full, tenth = (
        json.loads(in_office(offices[name], "benchmarks.measure", "sweep"))
        for name in ("full", "tenth")
    )
    yield "| work | a tenth the size | full size | growth |\n|---|---|---|---|"
    for work, seconds in full.items():
        yield f"| {work} | {tenth[work] * 1000:,.1f} ms | {seconds * 1000:,.1f} ms | {seconds / tenth[work]:.1f}× |"


def compare_engines() -> Iterator[str]:
    yield "| system | games a second | elote | ratio | target |\n|---|---|---|---|---|"
    for system, speed in engine.measure().items():
        verdict = f"≥ {ENGINE_TARGET}× {'met' if speed.ratio >= ENGINE_TARGET else 'MISSED'}"
        yield f"| {system} | {speed.engine:,.0f} | {speed.elote:,.0f} | {speed.ratio:.2f}× as fast | {verdict} |"


def print_table(title: str, lines: Iterator[str]) -> None:
    print(f"\n### {title}\n")
    for line in lines:
        print(line, flush=True)


def main() -> None:
    options = parse_options()
    databases = [options.database] if options.database else ["sqlite", "postgresql"]
    if "postgresql" in databases and not postgresql_programs():
        sys.exit("PostgreSQL's programs were not found. Install them, or pass --database sqlite.")
    print(
        f"{options.players:,} players, seed {options.seed}; {os.cpu_count()} cores, {platform.machine()}, ",
        end="",
    )
    print(f"Python {platform.python_version()}")
    if options.only in "engine" and not options.sweep:
        print_table("The engine", compare_engines())
    if options.only == "engine":
        return
    with ExitStack() as stack:
        folder = options.keep or Path(
            stack.enter_context(TemporaryDirectory(prefix="ratings-office-bench-"))
        )
        built = build_offices(folder.resolve(), options.players, options.seed)
        for database in databases:
            offices = built if database == "sqlite" else on_postgresql(built, stack)
            title = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}[database]
            print_table(title, sweep(offices) if options.sweep else compare(offices, options.only))


main()
