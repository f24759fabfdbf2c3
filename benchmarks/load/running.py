"""Runs the scenarios against one side's server."""

import asyncio
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

import psycopg

from benchmarks.load.crowd import Crowd
from benchmarks.load.people import Tally
from benchmarks.load.scenarios import Scenario, only_visitors, warm_up
from benchmarks.load.sides import BuiltOffices, OfficeContents, Side
from tests.processes import fetch

SHORTEST_SECONDS = 3  # A scenario that ends sooner would have too few requests to judge.
WARM_UP = Scenario("warm-up", "", warm_up)
BURST = Scenario("burst", "", only_visitors)
BURSTS = 3
SECONDS_BETWEEN_BURSTS = 35  # Granian retires a thread of its own after 30.
COUNT_CONNECTIONS = """
    SELECT count(*) - 1 FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend'
"""


class Outcome(NamedTuple):
    seconds: float
    pages: Tally
    others: dict[str, Tally]

    @property
    def rate(self) -> float:
        return self.pages.served / self.seconds

    @property
    def p99(self) -> float:
        return self.pages.percentile(0.99)

    @property
    def has_errors(self) -> bool:
        return any(tally.errors for tally in [self.pages, *self.others.values()])


class Burst(NamedTuple):
    connections: int
    outcome: Outcome


class Server(NamedTuple):
    side: Side
    port: int
    contents: OfficeContents
    seed: int

    def play(self, scenario: Scenario, longest_seconds: float) -> Outcome:
        """Runs the scenario among the visitors, until it ends or the time is up."""
        crowd = Crowd(self.side, self.port, self.contents, f"{self.seed} {scenario.name}")
        return asyncio.run(_play(crowd, scenario, longest_seconds))


async def _play(crowd: Crowd, scenario: Scenario, longest_seconds: float) -> Outcome:
    try:
        await scenario.prepare(crowd)
        start = time.perf_counter()
        async with crowd.visiting():
            with suppress(TimeoutError):
                async with asyncio.timeout(longest_seconds):
                    shortest = asyncio.sleep(SHORTEST_SECONDS)
                    await asyncio.gather(scenario.act(crowd), shortest)
        return Outcome(time.perf_counter() - start, crowd.pages, dict(crowd.others))
    finally:
        await crowd.leave()


class SideRunner:
    """Measures one side on one database."""

    def __init__(self, offices: BuiltOffices, original: Side, seconds: float) -> None:
        self.offices = offices
        self.original = original
        self.seconds = seconds

    def play_all(self, scenarios: list[Scenario]) -> dict[str, Outcome]:
        outcomes = {}
        server = None
        with ExitStack() as running:
            for scenario in scenarios:
                print(f"  {scenario.name}", file=sys.stderr)
                server = server or running.enter_context(self._warm_server())
                outcomes[scenario.name] = server.play(scenario, self.seconds)
                if scenario.needs_new_office_after:
                    running.close()
                    server = None
        return outcomes

    def count_connections(self) -> list[Burst]:
        """Returns PostgreSQL's connections after each burst of visitors."""
        bursts: list[Burst] = []
        with (
            self._warm_server() as server,
            psycopg.connect(server.side.database_url, autocommit=True) as database,
        ):
            for _ in range(BURSTS):
                if bursts:
                    time.sleep(SECONDS_BETWEEN_BURSTS)
                outcome = server.play(BURST, longest_seconds=2)
                # This queues behind the burst, so that the pause begins when the server is idle.
                fetch(f"http://127.0.0.1:{server.port}/healthz")
                [connections] = database.execute(COUNT_CONNECTIONS).fetchone()
                bursts.append(Burst(connections, outcome))
        return bursts

    @contextmanager
    def _warm_server(self) -> Iterator[Server]:
        """Serves a new copy of the office, whose processes have each read the latest list."""
        with self.original.copy() as side, side.serving_by_default() as port:
            server = Server(side, port, self.offices.contents, self.offices.seed)
            server.play(WARM_UP, longest_seconds=120)
            yield server
