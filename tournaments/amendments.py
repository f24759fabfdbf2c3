"""An office's amendments, and the rules that they put in force on each day (rules V1, V2).

Anything that depends on a figure or a reading takes its rulebook from here.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from django.db import models
from django.utils import timezone

from accounts.models import User
from players.edition import once_per_edition
from rating_engine.rulebook import Rulebook
from rating_engine.timeline import BEGINNING, DatedValues, Timeline, printed_rulebook


class Amendment(models.Model):
    """Sets some of a system's parameters. The database refuses to change or delete one."""

    system = models.CharField(max_length=30)
    start = models.DateField(null=True)  # None is from the beginning.
    values_json = models.TextField()  # Each value as it is typed, by name.
    reason = models.TextField()  # Never public.
    entered_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    entered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    @property
    def values(self) -> dict[str, str]:
        return json.loads(self.values_json)


class _AmendmentRow(NamedTuple):
    system: str
    start: date | None
    values_json: str


_Rows = tuple[_AmendmentRow, ...]


@dataclass
class _KeptRows:
    rows: _Rows | None = None


_kept: ContextVar[_KeptRows | None] = ContextVar("kept_amendments", default=None)


def timeline_of(system: str) -> Timeline:
    """Returns a system's rules over time. Outside `amendments_read_once`, it takes a query."""
    return _build_timeline(printed_rulebook(system), _current_rows())


def rulebook_on(system: str, day: date | None) -> Rulebook:
    """Returns the rulebook in force on a day. Today stands in for a day that is not yet known."""
    return timeline_of(system).on(day or timezone.localdate())


@contextmanager
def amendments_read_once() -> Iterator[None]:
    """Lets a block share one reading of the amendments, until it takes a system's lock."""
    token = _kept.set(_KeptRows())
    try:
        yield
    finally:
        _kept.reset(token)


def stop_keeping_amendments() -> None:
    """Makes the rest of the block read the amendments afresh, as work under a lock must."""
    _kept.set(None)


def _current_rows() -> _Rows:
    kept = _kept.get()
    if kept is None:
        return _read_rows()
    if kept.rows is None:
        kept.rows = once_per_edition(_read_rows)()
    return kept.rows


def _read_rows() -> _Rows:
    return tuple(map(_AmendmentRow._make, Amendment.objects.values_list(*_AmendmentRow._fields)))


@lru_cache(maxsize=32)
def _build_timeline(printed: Rulebook, rows: _Rows) -> Timeline:
    amendments = [
        DatedValues(row.start or BEGINNING, json.loads(row.values_json))
        for row in rows
        if row.system == printed.system
    ]
    return Timeline(printed, amendments)
