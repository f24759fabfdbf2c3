"""Fixtures for every test.

Each member of the cast is a user (`arbiter`), an actor (`arbiter_actor`) and a client
(`arbiter_client`).
"""

import itertools
import shutil
from contextlib import ExitStack
from datetime import date, datetime, time
from importlib import import_module
from pathlib import Path

import pytest
import time_machine
from django.apps import apps
from django.conf import settings
from django.core.cache import caches
from django.db import connection
from django.db.models import F
from django.test import Client
from django.utils import timezone, translation

from accounts.actors import Actor
from accounts.jobs.starting import HAS_RUNNERS
from accounts.jobs.store import job_store
from accounts.models import Authority, User
from accounts.places.levels import place_below
from common.catalogues import compile_catalogues
from common.http.rate_limits import request_counts
from common.tasks.app import app
from players.edition import readings_at
from rating_engine import RULEBOOKS
from tests.guards import guards_lifted
from tests.processes import POSTGRESQL, Office, new_database
from website.lists.public_list import forget_lists

PASSWORD = "a long test password"
EVERY_SYSTEM = None


def pytest_configure():
    compile_catalogues()
    app.conf.task_eager_propagates = True  # A task that fails must fail its test.


def authority_at(path):
    """The authority at a path such as `广东/深圳`, made if need be."""
    found = Authority.objects.filter(path=path).first()
    if found:
        return found
    level = ["province", "city", "county", "unit"][path.count("/")]
    authority = Authority(path=path, level=level)
    place_below(authority, authority_at(path.rpartition("/")[0]))
    authority.save()
    return authority


def make_user(username, role, path="", systems=EVERY_SYSTEM):
    return User.objects.create_user(
        username,
        f"{username}@example.org",
        PASSWORD,
        role=role,
        authority=authority_at(path),
        systems=list(RULEBOOKS) if systems is EVERY_SYSTEM else systems,
        all_systems=systems is EVERY_SYSTEM,
    )


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def officer(db):
    return make_user("officer", role="officer")


@pytest.fixture
def officer_actor(officer):
    return Actor.of(officer)


@pytest.fixture
def officer_client(officer):
    return client_of(officer)


@pytest.fixture
def arbiter(db):
    return make_user("arbiter", role="arbiter", path="广东")


@pytest.fixture
def arbiter_actor(arbiter):
    return Actor.of(arbiter)


@pytest.fixture
def arbiter_client(arbiter):
    return client_of(arbiter)


@pytest.fixture
def other_arbiter(db):
    return make_user("other_arbiter", role="arbiter", path="广东")


@pytest.fixture
def other_arbiter_actor(other_arbiter):
    return Actor.of(other_arbiter)


@pytest.fixture
def other_arbiter_client(other_arbiter):
    return client_of(other_arbiter)


@pytest.fixture
def county_officer(db):
    return make_user("county_officer", role="officer", path="广东/深圳/南山")


@pytest.fixture
def county_officer_actor(county_officer):
    return Actor.of(county_officer)


@pytest.fixture
def county_officer_client(county_officer):
    return client_of(county_officer)


@pytest.fixture
def other_province_officer(db):
    return make_user("other_province_officer", role="officer", path="浙江")


@pytest.fixture
def other_province_officer_actor(other_province_officer):
    return Actor.of(other_province_officer)


@pytest.fixture
def other_province_officer_client(other_province_officer):
    return client_of(other_province_officer)


@pytest.fixture
def other_system_officer(db):
    return make_user("other_system_officer", role="officer", systems=["draughts-64"])


@pytest.fixture
def other_system_officer_actor(other_system_officer):
    return Actor.of(other_system_officer)


@pytest.fixture
def other_system_officer_client(other_system_officer):
    return client_of(other_system_officer)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """Lets Django's flush pass the append-only triggers, and restore the provinces."""
    operations = type(connection.ops)
    flush = operations.execute_sql_flush

    def flush_to_a_new_office(self, statements):
        with guards_lifted():
            flush(self, statements)
        import_module("accounts.migrations.0002_provinces").add_provinces(apps, None)
        Authority.objects.update(public_path=F("path"))  # As a later migration does.

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(operations, "execute_sql_flush", flush_to_a_new_office)
        yield


@pytest.fixture(autouse=True)
def _fresh_office():
    with translation.override("en"):
        yield
    for cache in caches.all():
        cache.clear()
    readings_at.cache_clear()
    forget_lists()
    for session in Path(settings.SESSION_FILE_PATH).iterdir():
        session.unlink()
    request_counts.cache_clear()
    job_store.cache_clear()
    for folder in settings.HOME.iterdir():
        if folder.is_dir():
            shutil.rmtree(folder)


@pytest.fixture
def set_today():
    """`set_today("2025-03-01")` sets the running clock to noon in Beijing, or to `hour`."""
    journeys = []

    def move(day, hour=12):
        moment = datetime.combine(
            date.fromisoformat(str(day)), time(hour), timezone.get_default_timezone()
        )
        journeys.append(time_machine.travel(moment.timestamp()))
        journeys[-1].start()

    yield move
    for journey in reversed(journeys):
        journey.stop()


@pytest.fixture
def jobs_wait(monkeypatch):
    """As when work is slow: no job is done until the test runs it."""
    monkeypatch.setenv(HAS_RUNNERS, "true")
    monkeypatch.setattr("accounts.jobs.starting.BLINK_SECONDS", 0)


@pytest.fixture
def new_office(tmp_path):
    """`new_office(**settings)` is an empty office, by default on the suite's kind of database."""
    numbers = itertools.count(1)
    with ExitStack() as databases:

        def make(**settings):
            if POSTGRESQL and "DATABASE_URL" not in settings:
                settings["DATABASE_URL"] = databases.enter_context(new_database())
            return Office(tmp_path / f"office-{next(numbers)}", **{"DATABASE_URL": ""} | settings)

        yield make
