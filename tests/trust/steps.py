"""Getting between the steps of real work: its database statements, its commits and its writes to
files.
"""

import os
import re
import signal
import sys
import threading
import time
from contextlib import contextmanager
from itertools import count
from random import Random

from django.conf import settings
from django.db import connections

FILE_CHANGES = ("os.rename", "os.mkdir", "os.remove", "os.rmdir", "shutil.move")
LOCK_ORDER = [
    "publication_correctionjob",
    "ratings_system",
    "tournaments_section",
    "players_numbering",
]
LOCK_ORDER += ["players_edition"]


def around_steps(around):
    """From now on, this process takes each step inside `with around(what, parameters)`."""
    connection = connections["default"]
    commit = connection._commit

    def statement(execute, sql, parameters, many, context):
        with around(sql, parameters):
            return execute(sql, parameters, many, context)

    def committing():
        with around("COMMIT", ()):
            commit()

    def file_event(event, arguments):
        is_change = event in FILE_CHANGES or (
            event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        )
        if is_change and str(arguments[0]).startswith(str(settings.HOME)):
            with around(event, ()):
                pass

    connection.execute_wrappers.append(statement)
    connection._commit = committing
    sys.addaudithook(file_event)


def list_steps():
    """Returns the list to which each step is then added."""
    steps = []

    @contextmanager
    def noting(what, parameters):
        steps.append(what)
        yield

    around_steps(noting)
    return steps


def die_at(point, delay):
    """Sends SIGKILL `delay` seconds into step `point`: inside it, or before the next."""
    steps = count()

    @contextmanager
    def doomed(what, parameters):
        if next(steps) != point:
            yield
            return
        killer = threading.Timer(delay, os.kill, [os.getpid(), signal.SIGKILL])
        killer.start()
        yield
        killer.join()

    around_steps(doomed)


def dawdle(seed):
    """Pauses before a few statements, so that each round of a race interleaves in its own way."""
    random = Random(seed)

    @contextmanager
    def pausing(what, parameters):
        if random.random() < (0.5 if _lock_in(what, parameters) else 0.05):
            time.sleep(random.uniform(0, 0.04))
        yield

    around_steps(pausing)


def check_lock_order():
    """Fails on a lock taken out of order, whether or not anybody is there to deadlock with.

    PostgreSQL's only.
    """
    held = set()
    own_events = []

    @contextmanager
    def checking(what, parameters):
        if what == "COMMIT" or not connections["default"].in_atomic_block:
            held.clear()
            own_events.clear()
        elif what.startswith('INSERT INTO "tournaments_section"'):
            own_events.append(what)
        elif (lock := _lock_in(what, parameters)) and lock not in held:
            # Nobody else sees an event that this transaction has created.
            is_uncontested = own_events and LOCK_ORDER[lock[0]] == "tournaments_section"
            assert is_uncontested or lock >= max(held, default=lock), (
                f"{lock} was locked after {max(held)}"
            )
            held.add(lock)
        yield

    if connections["default"].vendor == "postgresql":
        around_steps(checking)


def _lock_in(sql, parameters):
    """Its table's place in the order, and its row."""
    found = re.search(r'^SELECT .*? FROM "(\w+)".* FOR UPDATE|^UPDATE "(players_edition)"', sql)
    if found and (table := found[1] or found[2]) in LOCK_ORDER:
        return LOCK_ORDER.index(table), parameters[-1] if table in LOCK_ORDER[1:3] else 0
    return None
