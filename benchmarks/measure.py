"""`python -m benchmarks.measure NAME` takes one measurement, in a process of its own so that its memory is its own."""

import json
import os
import resource
import sys
from importlib import import_module

import django


def load() -> None:
    from benchmarks.federation import Federation

    def progress(done: int, total: int) -> None:
        if sys.stderr.isatty():
            print(f"\r{done:,} / {total:,} games", end="", file=sys.stderr)

    Federation(int(os.environ["BENCH_PLAYERS"]), int(os.environ["BENCH_SEED"])).load(progress)


def main(name: str) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "ratings_office.settings"
    django.setup()
    if name == "load":
        return load()
    if name == "sweep":
        return print(json.dumps(import_module("benchmarks.sweep").time_everything()))
    module, _, name = name.partition(".")
    import_module(f"benchmarks.{module}")
    value = import_module("benchmarks.timing").MEASUREMENTS[name]()
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return print(json.dumps([value, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // unit]))


if __name__ == "__main__":
    main(sys.argv[1])
