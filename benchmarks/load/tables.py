"""Measures both sides, and prints the figures beside their targets."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.load.people import Tally
from benchmarks.load.running import Burst, Outcome, SideRunner
from benchmarks.load.scenarios import LOG_IN, QUIET, QUIET_LOG_INS, SCENARIOS
from benchmarks.load.sides import BuiltOffices
from benchmarks.markdown import BLANK, duration, print_table, verdict
from benchmarks.specs import DATABASES

CONNECTIONS = "connections"
SCENARIO_NAMES = [*(scenario.name for scenario in SCENARIOS), CONNECTIONS]
TIMES_THE_BASELINE = 4
LEAST_SHARE_OF_RATE = 0.5
MOST_TIMES_AS_LONG = 3
DOCUMENTED_CONNECTIONS = {"baseline": 16, "ours": 24}

Outcomes = dict[str, dict[str, Outcome]]  # By side, and then by scenario.


class LoadOptions(NamedTuple):
    players: int
    seed: int
    databases: list[str]
    sides: list[str]
    scenarios: list[str]
    seconds: float


def print_load_tables(folder: Path, options: LoadOptions) -> None:
    offices = BuiltOffices(folder, players=options.players, seed=options.seed)
    names = set(options.scenarios)
    # The others are judged against these two.
    if names - {CONNECTIONS}:
        names.add(QUIET)
    if any(name.startswith(("catch-up", "import")) for name in names):
        names.add(QUIET_LOG_INS)
    scenarios = [scenario for scenario in SCENARIOS if scenario.name in names]

    for database in options.databases:
        outcomes: Outcomes = {}
        bursts = {}
        for side in options.sides:
            print(f"{DATABASES[database]}, {side}:", file=sys.stderr)
            with offices.opened(side, database) as original:
                runner = SideRunner(offices, original, options.seconds)
                outcomes[side] = runner.play_all(scenarios)
                if CONNECTIONS in names and database == "postgresql":
                    bursts[side] = runner.count_connections()
        title = DATABASES[database]
        if scenarios:
            masked = f"{offices.contents.masked:,} players masked"
            print_table(f"{title}: public pages under load, {masked}", page_rows(outcomes))
            print_table(f"{title}: what the others waited for", waiting_rows(outcomes))
        if bursts:
            print_table(f"{title}: connections after bursts", connection_rows(bursts))


def page_rows(outcomes: Outcomes) -> Iterator[dict[str, str]]:
    for scenario in SCENARIOS:
        for side, by_name in outcomes.items():
            outcome = by_name.get(scenario.name)
            if not outcome:
                continue
            if scenario.name == QUIET:
                target = _rate_target(side, outcomes)
            else:
                target = _disturbance_target(outcome, by_name[QUIET])
            yield {
                "scenario": scenario.title,
                "side": side,
                "pages a second": f"{outcome.rate:,.0f}",
                "median": duration(outcome.pages.percentile(0.5)),
                "p99": duration(outcome.p99),
                "longest": duration(outcome.pages.percentile(1)),
                "errors": _errors(outcome.pages),
                "target": target,
            }


def _rate_target(side: str, outcomes: Outcomes) -> str:
    if side == "baseline" or "baseline" not in outcomes:
        return BLANK
    ours = outcomes[side][QUIET]
    baseline = outcomes["baseline"][QUIET]
    if baseline.has_errors or not baseline.rate:
        return "not judged: the baseline failed"
    ratio = ours.rate / baseline.rate
    is_met = ratio >= TIMES_THE_BASELINE and not ours.has_errors
    return f"{ratio:.1f}× the baseline, for ≥ {TIMES_THE_BASELINE}×: {verdict(is_met)}"


def _disturbance_target(outcome: Outcome, quiet: Outcome) -> str:
    if quiet.has_errors or not quiet.rate:
        return "not judged: the quiet run failed"
    if quiet.p99 * MOST_TIMES_AS_LONG >= quiet.seconds:  # No request could be seen to take longer.
        return "not judged: the run is too short"
    share = outcome.rate / quiet.rate
    times = outcome.p99 / quiet.p99
    is_met = share >= LEAST_SHARE_OF_RATE and times <= MOST_TIMES_AS_LONG
    result = verdict(is_met and not outcome.has_errors)
    return f"{share:.0%} of the quiet rate, {times:.1f}× its p99: {result}"


def waiting_rows(outcomes: Outcomes) -> Iterator[dict[str, str]]:
    for scenario in SCENARIOS:
        for side, by_name in outcomes.items():
            others = by_name[scenario.name].others if scenario.name in by_name else {}
            for kind, tally in others.items():
                is_judged = kind == LOG_IN and scenario.name != QUIET_LOG_INS
                yield {
                    "scenario": scenario.title,
                    "side": side,
                    "request": kind,
                    "done": str(tally.served),
                    "still waiting": str(tally.unfinished),
                    "median": duration(tally.percentile(0.5)),
                    "longest": duration(tally.percentile(1)),
                    "errors": _errors(tally),
                    "target": _log_in_target(tally, by_name[QUIET_LOG_INS]) if is_judged else BLANK,
                }


def _log_in_target(tally: Tally, quiet: Outcome) -> str:
    times = tally.percentile(1) / quiet.others[LOG_IN].percentile(1)
    is_met = times <= MOST_TIMES_AS_LONG and not tally.errors and not tally.unfinished
    return f"{times:.1f}× the longest without it: {verdict(is_met and not quiet.has_errors)}"


def connection_rows(bursts: dict[str, list[Burst]]) -> Iterator[dict[str, str]]:
    for side, each in bursts.items():
        most = DOCUMENTED_CONNECTIONS[side]
        is_met = all(burst.connections <= most and not burst.outcome.has_errors for burst in each)
        yield {
            "side": side,
            "after each burst, 35 s apart": ", ".join(str(burst.connections) for burst in each),
            "errors": ", ".join(_errors(burst.outcome.pages) for burst in each),
            "target": f"≤ {most}, as it documents: {verdict(is_met)}",
        }


def _errors(tally: Tally) -> str:
    return "; ".join(f"{count} × {error}" for error, count in tally.errors.items()) or "0"
