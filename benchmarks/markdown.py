"""Writes figures as the Markdown tables of docs/performance.md."""

from collections.abc import Iterable, Iterator, Mapping

from benchmarks.comparisons import Comparison, ComparisonTable
from benchmarks.engine import Speed
from benchmarks.specs import Figures, Measurement

ENGINE_TARGET = 2
BLANK = "–"


def print_table(title: str, rows: Iterable[dict[str, str]]) -> None:
    """Prints rows, each of which has its cells by column heading."""
    print(f"\n## {title}\n")
    for number, row in enumerate(rows):
        if number == 0:
            print(f"| {' | '.join(row)} |")
            print(f"|{'---|' * len(row)}")
        print(f"| {' | '.join(row.values())} |", flush=True)


def engine_rows(speeds: Mapping[str, Speed]) -> Iterator[dict[str, str]]:
    for system, speed in speeds.items():
        yield {
            "system": system,
            "games a second": f"{speed.engine:,.0f}",
            "elote": f"{speed.elote:,.0f}",
            "ratio": f"{speed.ratio:.2f}× as fast",
            "target": f"≥ {ENGINE_TARGET}× as fast: {verdict(speed.ratio >= ENGINE_TARGET)}",
        }


def comparison_rows(
    table: ComparisonTable, figures: Mapping[Measurement, Figures]
) -> Iterator[dict[str, str]]:
    for comparison in table.rows:
        ours = figures[comparison.ours]
        baseline = figures[comparison.baseline]
        if comparison.unit == "queries":
            cells = _query_cells(comparison, ours, baseline)
        else:
            cells = _time_cells(comparison, ours, baseline)
        if table.shows_memory:
            cells["peak MB: ours, baseline"] = f"{ours.megabytes}, {baseline.megabytes}"
        yield cells


def _time_cells(comparison: Comparison, ours: Figures, baseline: Figures) -> dict[str, str]:
    """The target is judged on the warm ratio, if there is one."""
    cold_cost = ours.cold / baseline.cold
    warm_cost = None
    if ours.warm is not None:
        # A baseline that runs only once takes seconds, so warming up would hardly change it.
        warm_cost = ours.warm / (baseline.warm or baseline.cold)
    return {
        "work": comparison.work,
        "ours: cold / warm": _times(ours),
        "baseline": comparison.against,
        "baseline: cold / warm": _times(baseline),
        "ratio, cold": _ratio(cold_cost),
        "ratio, warm": _ratio(warm_cost) if warm_cost else BLANK,
        "target": _target(comparison, warm_cost or cold_cost),
    }


def _query_cells(comparison: Comparison, ours: Figures, baseline: Figures) -> dict[str, str]:
    cost = ours.queries / baseline.queries
    return {
        "work": comparison.work,
        "ours: cold / warm": f"{ours.queries} queries",
        "baseline": comparison.against,
        "baseline: cold / warm": f"{baseline.queries} queries",
        "ratio, cold": f"{cost:.2f}× as many",
        "ratio, warm": BLANK,
        "target": _target(comparison, cost),
    }


def _times(figures: Figures) -> str:
    if figures.warm is None:
        return duration(figures.cold)
    return f"{duration(figures.cold)} / {duration(figures.warm)}"


def duration(seconds: float) -> str:
    if round(seconds, 3) >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.3g} ms"


def _ratio(cost: float) -> str:
    """Words `cost`, which is our time divided by the baseline's."""
    if cost < 1:
        return f"{1 / cost:.1f}× as fast"
    return f"{cost:.1f}× as long"


def _target(comparison: Comparison, cost: float) -> str:
    if comparison.times_as_fast:
        is_met = 1 / cost >= comparison.times_as_fast
        return f"≥ {comparison.times_as_fast:g}× as fast: {verdict(is_met)}"
    if comparison.times_as_much:
        is_met = cost <= comparison.times_as_much
        return f"≤ {comparison.times_as_much:g}× as much: {verdict(is_met)}"
    return BLANK


def verdict(is_met: bool) -> str:
    return "met" if is_met else "**missed**"
