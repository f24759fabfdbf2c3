"""Lets long work say how far it has come, without knowing who is watching."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[int, int], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def report_progress(done: int, total: int) -> None:
    """Shows "step `done` of `total`" on the job's page. Outside a job it does nothing."""
    watcher = _watcher.get()
    if watcher:
        watcher(done, total)


@contextmanager
def progress_sent_to(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
