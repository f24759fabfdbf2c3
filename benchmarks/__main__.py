"""Builds invented offices, measures them beside their baselines, and prints Markdown tables."""

import argparse
import os
import platform
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import engine
from benchmarks.comparisons import ComparisonTable, comparison_tables
from benchmarks.load.sides import SIDES
from benchmarks.load.tables import SCENARIO_NAMES, LoadOptions, print_load_tables
from benchmarks.markdown import comparison_rows, engine_rows, print_table
from benchmarks.offices import Offices, build_offices, copies_on_postgresql, take_measurements
from benchmarks.specs import DATABASES, LARGEST_EVENT
from tests.servers import postgresql_programs

USUAL_TABLES = ["engine", "bulk", "pages", "growth", "archive", "load"]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--players", type=int, default=200_000, help="with five games to each")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--repeats", type=int, default=5, help="runs behind a warm figure")
    parser.add_argument("--database", choices=DATABASES, help="by default, both")
    parser.add_argument(
        "--only",
        nargs="+",
        choices=[*USUAL_TABLES, "sweep"],
        default=USUAL_TABLES,
        help="the tables to print",
    )
    parser.add_argument(
        "--sweep", action="store_true", help="also time every other page, command and task"
    )
    parser.add_argument(
        "--keep", type=Path, help="a folder that keeps the offices from one run to the next"
    )
    load = parser.add_argument_group("the load benchmark")
    load.add_argument("--scenarios", nargs="+", choices=SCENARIO_NAMES, default=SCENARIO_NAMES)
    load.add_argument("--sides", nargs="+", choices=SIDES, default=SIDES)
    load.add_argument("--seconds", type=float, default=13, help="the longest that a scenario runs")
    options = parser.parse_args()
    if options.players < LARGEST_EVENT:
        parser.error(f"--players must be at least {LARGEST_EVENT}, to fill the largest event.")
    if options.repeats < 1:
        parser.error("--repeats must be at least 1.")
    if options.seconds <= 0:
        parser.error("--seconds must be more than 0.")
    needs_postgresql = options.database != "sqlite" and options.only != ["engine"]
    if needs_postgresql and not postgresql_programs():
        parser.error("PostgreSQL was not found. Install it, or pass --database sqlite.")
    return options


def print_comparisons(database: str, offices: Offices, tables: list[ComparisonTable]) -> None:
    for table in tables:
        figures = take_measurements(offices, table.measurements())
        print_table(f"{DATABASES[database]}: {table.title}", comparison_rows(table, figures))


def load_options(options: argparse.Namespace) -> LoadOptions:
    return LoadOptions(
        players=options.players,
        seed=options.seed,
        databases=[options.database] if options.database else list(DATABASES),
        sides=options.sides,
        scenarios=options.scenarios,
        seconds=options.seconds,
    )


def main() -> None:
    options = parse_options()
    wanted = [*options.only, "sweep"] if options.sweep else options.only
    print(
        f"{options.players:,} players, seed {options.seed}; "
        f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    )
    if "engine" in wanted:
        print_table("The engine", engine_rows(engine.measure(repeats=options.repeats)))

    tables = [table for table in comparison_tables(options.players) if table.name in wanted]
    with ExitStack() as stack:
        folder = options.keep or stack.enter_context(TemporaryDirectory(prefix="bench-"))
        if "load" in wanted:
            print_load_tables(Path(folder).resolve(), load_options(options))
        if not tables:
            return
        offices = build_offices(
            Path(folder).resolve(),
            players=options.players,
            seed=options.seed,
            repeats=options.repeats,
        )
        if options.database != "postgresql":
            print_comparisons("sqlite", offices, tables)
        if options.database != "sqlite":
            with copies_on_postgresql(offices) as copies:
                print_comparisons("postgresql", copies, tables)


if __name__ == "__main__":
    main()
