"""What the process that prints the tables and the processes that measure both need to know."""

import os
from datetime import date

from msgspec import Struct

DATABASES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}
AMATEUR = "chess-amateur"  # The system that has every player, and that most work is timed on.
LOCAL = "chess-local"
ISSUED_THROUGH = date(2025, 1, 1)  # Also the date of the other systems' latest lists.
LATEST_LIST = date(2024, 12, 1)  # These two are amateur lists.
NEXT_LIST = date(2025, 2, 1)
LARGEST_EVENT = 1000


class Measurement(Struct, frozen=True):
    """A function to call in one of the offices. It is named, since importing it needs Django."""

    function: str  # Such as "history:time_verify", in this package.
    arguments: tuple[str | int | None, ...] = ()
    office: str = "full"  # Or "tenth", "old" or "empty".


class Figures(Struct, kw_only=True):
    """What a measurement found. Times are in seconds."""

    cold: float  # The first run in a new process.
    warm: float | None = None  # Later runs. Long work runs only once.
    queries: int | None = None
    megabytes: int = 0  # The process's peak.


def run_option(name: str) -> int:
    """Returns the run's `players`, `seed` or `repeats`, in a process that measures."""
    return int(os.environ[f"BENCH_{name.upper()}"])
