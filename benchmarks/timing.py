"""A measurement is a function that returns the seconds that its work took, leaving out its set-up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median
from time import perf_counter

from django.db import transaction

MEASUREMENTS: dict[str, Callable[[], float]] = {}


def measurement(function: Callable[[], float]) -> Callable[[], float]:
    MEASUREMENTS[function.__name__] = function
    return function


def seconds_for(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return perf_counter() - began


def median_of(repeats: int, work: Callable[[], object]) -> float:
    """After one run to warm up."""
    work()
    return median(seconds_for(work) for _ in range(repeats))


@contextmanager
def rolled_back() -> Iterator[None]:
    """Leaves the office as it was for the next measurement."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
