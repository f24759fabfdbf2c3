"""Reads measurements as JSON from standard input, takes them, and prints their figures as JSON.

Each runs in a new process, forked once Django has started. So it has the code already, but no
database connection, compiled template or cached data, and its peak memory is its own.
"""

import os
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pkgutil import resolve_name

import django
import msgspec
from django.conf import settings

from benchmarks.specs import Figures, Measurement

MAXRSS_PER_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


def take(measurement: Measurement) -> Figures:
    function = resolve_name(f"benchmarks.{measurement.function}")
    figures = function(*measurement.arguments)
    figures.megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // MAXRSS_PER_MEGABYTE
    return figures


def take_in_new_process(measurement: Measurement) -> Figures:
    if sys.stderr.isatty():
        print(measurement.office, measurement.function, *measurement.arguments, file=sys.stderr)
    with ProcessPoolExecutor(1, get_context("fork")) as pool:
        return pool.submit(take, measurement).result()


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "ratings_office.settings"
    django.setup()
    import_module(settings.ROOT_URLCONF)
    measurements = msgspec.json.decode(sys.stdin.read(), type=list[Measurement])
    figures = [take_in_new_process(measurement) for measurement in measurements]
    sys.stdout.buffer.write(msgspec.json.encode(figures))


if __name__ == "__main__":
    main()
