"""Times a piece of work, leaving out its set-up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import StringIO
from statistics import mean, median
from time import perf_counter

from django.core.management import call_command
from django.db import transaction

from benchmarks.specs import Figures, run_option

QUICK_WORK_FACTOR = 10  # Work of a few milliseconds is noisy, so it is repeated more often.


def seconds_for(work: Callable[..., object], *arguments: object, **options: object) -> float:
    """Calls `work` with the arguments, and returns how long it took."""
    began = perf_counter()
    work(*arguments, **options)
    return perf_counter() - began


def cold_and_warm(*attempts: Callable[[], float], is_quick: bool = False) -> Figures:
    """Repeats each of `attempts`, which does some work and returns the seconds that it took.

    The cold figure is the very first run. The warm one leaves out each attempt's first run, and is
    the mean of their medians.
    """
    repeats = run_option("repeats") * (QUICK_WORK_FACTOR if is_quick else 1)
    first_runs = [attempt() for attempt in attempts]
    medians = [median(attempt() for _ in range(repeats)) for attempt in attempts]
    return Figures(cold=first_runs[0], warm=mean(medians))


@contextmanager
def rolled_back() -> Iterator[None]:
    """Leaves the office as it was, for the next measurement."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def run_command(*words: object) -> None:
    """Runs a `ratings-office` command in this process, and discards its output."""
    call_command(*map(str, words), stdout=StringIO(), stderr=StringIO())
