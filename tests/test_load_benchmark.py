"""The load benchmark runs, and cannot mistake errors or a stall for speed."""

import asyncio
import subprocess
import sys
from collections import Counter

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as LocalServer

from benchmarks.load.people import Person, Tally
from benchmarks.load.running import Outcome
from benchmarks.load.tables import page_rows
from tests.processes import MANAGE
from tests.test_benchmarks import read_tables


def outcome(served, seconds_each=0.1, errors=0):
    pages = Tally()
    pages.served = served
    pages.seconds = [seconds_each] * served
    pages.errors = +Counter({"503": errors})
    return Outcome(seconds=10, pages=pages, others={})


def test_only_the_right_reply_counts_as_served_and_an_unanswered_request_keeps_its_wait():
    async def answer(request):
        status = int(request.match_info["status"])
        await asyncio.sleep(0 if status else 60)
        return web.Response(status=status)

    async def visit():
        application = web.Application()
        application.router.add_get("/{status}", answer)
        async with LocalServer(application, host="127.0.0.1") as server:
            person = Person(server.port)
            async with person.session:
                for status in (200, 429, 503):
                    await tally.time(person.open(f"/{status}"))
                await tally.time(person.download("/200"))
                with pytest.raises(TimeoutError):
                    await asyncio.wait_for(tally.time(person.open("/0")), 0.05)

    tally = Tally()
    asyncio.run(visit())
    assert (tally.served, tally.unfinished, len(tally.seconds)) == (1, 1, 2)
    assert set(tally.errors) == {
        "429 to GET /429/",
        "503 to GET /503/",
        "a page in place of a file",
    }


@pytest.mark.parametrize(
    ("quiet", "disturbed", "endings"),
    [
        (outcome(400), outcome(200, 0.29), ["met", "met"]),
        (outcome(399), outcome(199), ["**missed**", "**missed**"]),
        (outcome(400), outcome(400, 0.31), ["met", "**missed**"]),
        (outcome(400), outcome(400, errors=1), ["met", "**missed**"]),
        (outcome(900, errors=1), outcome(900), ["**missed**", "the quiet run failed"]),
        (outcome(400, 4), outcome(400, 10), ["met", "the run is too short"]),
    ],
)
def test_a_target_is_met_only_in_full_and_without_errors(quiet, disturbed, endings):
    outcomes = {
        "baseline": {"visitors": outcome(100)},
        "ours": {"visitors": quiet, "phones": disturbed},
    }
    targets = [row["target"] for row in page_rows(outcomes) if row["side"] == "ours"]
    assert [target.rpartition(": ")[2] for target in targets] == endings


@pytest.mark.services
def test_a_tiny_run_serves_both_sides_without_an_error():
    options = ["--only", "load", "--players", "1000", "--database", "sqlite", "--seconds", "6"]
    options += ["--scenarios", "log-ins", "edits", "phones"]
    run = subprocess.run(
        [sys.executable, "-m", "benchmarks", *options],
        cwd=MANAGE.parent,
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 0, run.stderr
    tables = read_tables(run.stdout)
    pages = tables["SQLite: public pages under load, 666 players masked"]
    assert [row["side"] for row in pages] == ["baseline", "ours"] * 4
    assert {row["errors"] for table in tables.values() for row in table} == {"0"}
    assert all(row["pages a second"] != "0" for row in pages[:2])
