"""The edition: a counter that rises whenever something public changes."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from django.db import connection
from django.db.models import F
from django.utils import timezone

from players.models import Edition

Reader = TypeVar("Reader", bound=Callable[..., Any])
Readings = dict[Hashable, Any]

_shared: ContextVar[Readings | None] = ContextVar("shared_readings", default=None)


def current_edition() -> int:
    # This is a cached page's only query. Through the ORM, the whole request takes 60% longer.
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT counter FROM {Edition._meta.db_table}")
        [counter] = cursor.fetchone() or [0]
    return counter


def raise_edition() -> None:
    """Outdates every cached copy of what the public sees.

    Call it last in the transaction that makes the change: it locks its row until the commit.
    """
    while not Edition.objects.update(counter=F("counter") + 1):
        Edition.objects.get_or_create(pk=1)


def public_stamp() -> str:
    """Returns a text that changes whenever anything public may have.

    Read it before the data, so that old data never gets a new stamp.
    """
    return f"{current_edition()}-{timezone.localdate()}"


@contextmanager
def sharing_readings(stamp: str) -> Iterator[None]:
    """Lets a block that only reads share `once_per_edition` values with others of its stamp."""
    token = _shared.set(readings_at(stamp))
    try:
        yield
    finally:
        _shared.reset(token)


@lru_cache(maxsize=2)
def readings_at(stamp: str) -> Readings:
    return {}


def once_per_edition(read: Reader) -> Reader:
    """Makes public pages share what `read` returns, so they must not change it.

    It is for a few small facts, in no language, whose every change raises the edition. Outside
    `sharing_readings`, each call reads afresh.
    """

    @wraps(read)
    def read_once(*arguments: Hashable) -> Any:
        readings = _shared.get()
        if readings is None:
            return read(*arguments)
        key = (read, arguments)
        if key not in readings:
            readings[key] = read(*arguments)
        return readings[key]

    return cast(Reader, read_once)
