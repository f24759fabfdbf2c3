"""A transaction that also does work which no rollback could undo, such as writing a file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import transaction

Step = Callable[[], None]

_steps: ContextVar[list[Step]] = ContextVar("steps")


@contextmanager
def atomic_with_commit_steps() -> Iterator[None]:
    """Opens a `transaction.atomic` block within which `before_commit` may be called.

    A nested block hands its steps to the outer one.
    """
    outer = _steps.get(None)
    steps: list[Step] = []
    token = _steps.set(steps)
    try:
        with transaction.atomic():
            yield
            if transaction.get_rollback():
                return
            if outer is not None:
                outer += steps
            else:
                for step in steps:
                    step()
    finally:
        _steps.reset(token)


def before_commit(step: Step) -> None:
    """Runs `step` just before the commit, once nothing else can refuse.

    It never runs in a dry run. If it fails, nothing is committed.
    """
    _steps.get().append(step)
