"""Whole offices, driven through the command line in processes of their own."""

import os
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
import uuid
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

MANAGE = Path(__file__).parent.parent / "manage.py"
DATABASE_URL = os.environ.get("DATABASE_URL", "")
POSTGRESQL = DATABASE_URL if DATABASE_URL.startswith("postgres") else ""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


# Today's models do not fit the tables of an office that has yet to be migrated.
ADD_OLD_USER = """
from django.db.migrations.loader import MigrationLoader
old = MigrationLoader(None).project_state(("accounts", "0002_provinces")).apps
authority = old.get_model("accounts", "Authority").objects.get(path="广东")
old.get_model("accounts", "User").objects.create(username="陈静", authority=authority)
"""


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return result


def fetch(url, **headers):
    """The status and the text, or (None, "") if nothing answers."""
    try:
        with urllib.request.urlopen(
            urllib.request.Request(url, headers=headers), timeout=30
        ) as reply:
            return reply.status, reply.read().decode()
    except urllib.error.HTTPError as reply:
        return reply.status, reply.read().decode()
    except OSError:
        return None, ""


@contextmanager
def new_database():
    name = f"test_office_{uuid.uuid4().hex}"
    with psycopg.connect(POSTGRESQL, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(POSTGRESQL)._replace(path=name).geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Office:
    def __init__(self, home, **settings):
        self.home = home
        self.log = home.with_suffix(".log")
        inherited = dict(os.environ)
        inherited.pop("DJANGO_SETTINGS_MODULE", None)
        self.environment = {
            **inherited,
            "PYTHONPATH": str(MANAGE.parent),
            "RATINGS_OFFICE_HOME": str(home),
            "RATINGS_OFFICE_LANGUAGE": "en",
            **settings,
        }

    def attempt(self, *words):
        command = [sys.executable, MANAGE, *map(str, words)]
        done = subprocess.run(
            command, env=self.environment, capture_output=True, encoding="utf-8", timeout=300
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def run(self, *words):
        done = self.attempt(*words)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def refusal(self, *words):
        done = self.attempt(*words)
        assert done.returncode != 0, done.stdout
        return done.stderr

    def python(self, code):
        """Runs `code` with every model imported, and returns what it printed."""
        return self.run("shell", "--verbosity", 0, "--command", code).strip()

    @contextmanager
    def running(self, *arguments):
        """A Python process, whose output goes to `self.log`."""
        with self.log.open("ab") as log:
            command = [sys.executable, *map(str, arguments)]
            process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        try:
            yield process
        finally:
            process.terminate()
            process.wait(60)

    def celery(self, *words):
        return self.running("-m", "celery", "--app", "ratings_office.celery", *words)

    @contextmanager
    def serving(self, command="serve"):
        port = free_port()
        address = f"http://127.0.0.1:{port}"
        with self.running(MANAGE, command, "--port", port, "--processes", 1) as server:
            wait_until(lambda: server.poll() is not None or fetch(f"{address}/healthz")[0] == 200)
            assert server.poll() is None, self.log.read_text("utf-8")
            yield address
