"""Runs a function in a process of its own, with a real office's settings, and makes throw-away
copies of offices.
"""

import importlib
import multiprocessing
import os
import shutil
import sys
import tempfile
import traceback
import uuid
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import psycopg
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import connections
from django.utils.functional import empty

import ratings_office.settings
from common.findings import Refusal
from common.tasks.app import app
from ratings_office.cli import main
from tests.processes import Office, wait_until

PATIENCE = 180  # Seconds. Only a process that hangs needs them.
CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload(["tests.trust.preload"])


class Ending(NamedTuple):
    how: str  # "done", "refused" or "killed". A traceback fails the test.
    value: Any
    printed: str


class Fork:
    """Calls `prepare(*arguments)` at once, and the function that it returns on release."""

    def __init__(self, office, prepare, *arguments):
        self.pipe, far_end = CONTEXT.Pipe()
        handle, name = tempfile.mkstemp(".log", dir=office.home.parent)
        os.close(handle)
        self.log = Path(name)
        self.process = CONTEXT.Process(
            target=_work, args=(office.environment, name, far_end, prepare, arguments)
        )
        self.process.daemon = True
        self.process.start()
        far_end.close()

    def ready(self):
        assert self._hear() == "ready", self.log.read_text("utf-8")
        return self

    def release(self):
        self.pipe.send("go")
        return self

    def ending(self):
        how, value = self._hear() or ("killed", None)
        self.kill()
        printed = self.log.read_text("utf-8")
        assert "Traceback" not in printed, printed
        return Ending(how, value, printed)

    def kill(self):
        self.process.kill()
        self.process.join()

    def _hear(self):
        if not self.pipe.poll(PATIENCE):
            self.kill()
            raise AssertionError(f"It hangs, having printed: {self.log.read_text('utf-8')}")
        with suppress(EOFError):
            return self.pipe.recv()


def attempt(office, function, *arguments):
    return Fork(office, partial, function, *arguments).ready().release().ending()


def call(office, function, *arguments):
    how, value, printed = attempt(office, function, *arguments)
    assert how == "done", printed
    return value


def command(*words):
    """`ratings-office WORDS`, from its entry point."""
    sys.argv = ["ratings-office", *map(str, words)]
    main()


def _work(environment, log, pipe, prepare, arguments):
    for stream in (sys.stdout, sys.stderr):
        os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), stream.fileno())
    _enter_office(environment)
    act = prepare(*arguments)
    pipe.send("ready")
    pipe.recv()
    try:
        ending = "done", act()
    except (Refusal, PermissionDenied, SystemExit) as refusal:
        print(refusal, file=sys.stderr)
        ending = "refused", None
    except BaseException:
        traceback.print_exc()
        ending = "failed", None
    connections.close_all()
    sys.stdout.flush()
    pipe.send(ending)


def _enter_office(environment):
    """Django was set up before the fork, so it has to read its settings again."""
    os.environ.update(environment)
    importlib.reload(ratings_office.settings)
    settings._wrapped = empty
    connections.settings = connections.configure_settings(None)
    with suppress(AttributeError):
        del connections["default"]
    if settings.REDIS_URL:
        app.conf.update(broker_url=settings.REDIS_URL, task_always_eager=False)


class OfficeFactory:
    """Makes offices in a folder: on a PostgreSQL server, or without one on SQLite."""

    def __init__(self, folder, server=None):
        self.folder = folder
        self.server = server

    @contextmanager
    def office(self, like=None, **settings):
        """Empty and unmigrated, or a copy of an office that nobody is using."""
        name = f"office_{uuid.uuid4().hex}"
        url = self.server.url(name) if self.server else ""
        office = Office(
            self.folder / name, **{"DATABASE_URL": url, "REDIS_URL": "", "EMAIL_URL": ""} | settings
        )
        if like:
            shutil.copytree(like.home, office.home)
        if self.server:
            self.ask(f"CREATE DATABASE {name} TEMPLATE {like.home.name if like else 'template0'}")
        try:
            yield office
        finally:
            shutil.rmtree(office.home, ignore_errors=True)
            if self.server:
                self.ask(f"DROP DATABASE {name} WITH (FORCE)")

    def wait_until_unused(self, office):
        """PostgreSQL may still be committing for a client that has been killed."""
        if self.server:
            wait_until(
                lambda: (
                    not self.ask(
                        f"SELECT 1 FROM pg_stat_activity WHERE datname = '{office.home.name}'"
                    )
                )
            )

    def ask(self, statement):
        with psycopg.connect(self.server.url(), autocommit=True) as connection:
            return connection.execute(statement).rowcount
