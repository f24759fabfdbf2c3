"""The benchmarks still run. Their figures mean nothing at this size, and are not judged."""

import re
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest
from django.urls import resolve

from benchmarks import sweep_items
from benchmarks.__main__ import USUAL_TABLES
from benchmarks.comparisons import Comparison, ComparisonTable, comparison_tables
from benchmarks.markdown import comparison_rows
from benchmarks.specs import Figures, Measurement
from rating_engine import RULEBOOKS

TIME = r"[\d.]+ m?s"


def read_tables(markdown):
    """Returns each table's rows by its title. A row has its cells by column heading."""
    tables = {}
    for section in markdown.split("\n## ")[1:]:
        title, _blank, header, _rule, *lines = section.strip().splitlines()
        headings = header.strip("| ").split(" | ")
        tables[title] = [
            dict(zip(headings, line.strip("| ").split(" | "), strict=True)) for line in lines
        ]
    return tables


@pytest.mark.services
def test_a_tiny_run_prints_every_row():
    options = ["--players", "1000", "--repeats", "1", "--database", "sqlite"]
    options += ["--only", *(table for table in USUAL_TABLES if table != "load")]
    run = subprocess.run(
        [sys.executable, "-m", "benchmarks", *options],
        cwd=Path(__file__).parent.parent,
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 0, run.stderr

    printed = read_tables(run.stdout)
    assert [row["system"] for row in printed.pop("The engine")] == list(RULEBOOKS)
    expected = {
        f"SQLite: {table.title}": [row.work for row in table.rows]
        for table in comparison_tables(1000)
        if table.name != "sweep"
    }
    assert {title: [row["work"] for row in rows] for title, rows in printed.items()} == expected

    rows = [row for table in printed.values() for row in table]
    for row in rows:
        for side in ("ours: cold / warm", "baseline: cold / warm"):
            assert re.fullmatch(rf"{TIME}( / {TIME})?|\d+ queries", row[side]), row
    baselines = {(row["work"], row["baseline"]) for row in rows}
    assert baselines >= {
        ("first list page, cached", "`ListView` under `cache_page`"),
        ("importing 500 players", "import-export, tuned"),
        ("importing 1,000 players", "import-export, tuned"),
        ("correcting a year-old game", "`verify` of that system"),
    }


def test_every_address_of_the_sweep_exists():
    day = date(2025, 1, 1)
    blanks = {"system": "chess-amateur", "date": day, "local_date": day}
    blanks |= {"player": "0000001", "event": 1, "waiting": 2, "family": "/family/a/"}
    for addresses in sweep_items.PAGES.values():
        for address in addresses:
            path, _, _query = address.format(**blanks).partition("?")
            assert resolve(path)


@pytest.mark.parametrize(
    ("target", "verdict"),
    [
        ({"times_as_fast": 4}, "≥ 4× as fast: met"),
        ({"times_as_fast": 5}, "≥ 5× as fast: **missed**"),
        ({"times_as_much": 0.25}, "≤ 0.25× as much: met"),
        ({"times_as_much": 0.2}, "≤ 0.2× as much: **missed**"),
    ],
)
def test_a_row_gives_the_cold_ratio_beside_the_warm_one(target, verdict):
    ours = Measurement("ours")
    baseline = Measurement("baseline")
    comparison = Comparison(work="a page", ours=ours, against="stock", baseline=baseline, **target)
    table = ComparisonTable(name="pages", title="pages", rows=[comparison])
    figures = {ours: Figures(cold=1.5, warm=0.125), baseline: Figures(cold=0.75, warm=0.5)}

    [row] = comparison_rows(table, figures)

    assert row["ours: cold / warm"] == "1.50 s / 125 ms"
    assert row["baseline: cold / warm"] == "750 ms / 500 ms"
    assert row["ratio, cold"] == "2.0× as long"
    assert row["ratio, warm"] == "4.0× as fast"
    assert row["target"] == verdict
