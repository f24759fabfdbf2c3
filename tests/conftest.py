"""The one cast. Each member is a user (`arbiter`), an actor (`arbiter_actor`) and a client (`arbiter_client`)."""

import itertools
import shutil
from contextlib import ExitStack
from datetime import date, datetime, time
from importlib import import_module

import pytest
import time_machine
from django.apps import apps
from django.conf import settings
from django.core.cache import caches
from django.db import connection
from django.test import Client
from django.utils import timezone, translation

from accounts.actors import Actor
from accounts.models import Authority, User
from common.catalogues import compile_catalogues
from common.tasks.app import app
from rating_engine import RULEBOOKS
from tests.guards import guards_lifted
from tests.processes import POSTGRESQL, Office, new_database
from website.lists.public_list import forget_lists

PASSWORD = "a long test password"
EVERY_SYSTEM = None
CAST = {
    "officer": ("officer", "", EVERY_SYSTEM),
    "arbiter": ("arbiter", "广东", EVERY_SYSTEM),
    "other_arbiter": ("arbiter", "广东", EVERY_SYSTEM),
    "county_officer": ("officer", "广东/深圳/南山", EVERY_SYSTEM),
    "other_province_officer": ("officer", "浙江", EVERY_SYSTEM),
    "other_system_officer": ("officer", "", ["draughts-64"]),
}


def pytest_configure():
    compile_catalogues()
    app.conf.task_eager_propagates = True  # A task that fails must fail its test.


def authority_at(path):
    """The authority at a path such as `广东/深圳`, made if need be."""
    if found := Authority.objects.filter(path=path).first():
        return found
    level = ["province", "city", "county", "unit"][path.count("/")]
    return Authority.objects.create(
        path=path, level=level, parent=authority_at(path.rpartition("/")[0])
    )


def make_user(username, role, path="", systems=EVERY_SYSTEM):
    return User.objects.create_user(
        username,
        f"{username}@example.org",
        PASSWORD,
        role=role,
        authority=authority_at(path),
        systems=list(RULEBOOKS) if systems is EVERY_SYSTEM else systems,
    )


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def _fixtures_for(name):
    return {
        name: lambda db: make_user(name, *CAST[name]),
        f"{name}_actor": lambda db, request: Actor.of(request.getfixturevalue(name)),
        f"{name}_client": lambda db, request: client_of(request.getfixturevalue(name)),
    }


for _member in CAST:
    for _name, _function in _fixtures_for(_member).items():
        globals()[_name] = pytest.fixture(name=_name)(_function)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """After a transactional test, the flush gets past the append-only triggers and puts the provinces back."""
    operations = type(connection.ops)
    flush = operations.execute_sql_flush

    def flush_to_a_new_office(self, statements):
        with guards_lifted():
            flush(self, statements)
        import_module("accounts.migrations.0002_provinces").add_provinces(apps, None)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(operations, "execute_sql_flush", flush_to_a_new_office)
        yield


@pytest.fixture(autouse=True)
def _fresh_office():
    with translation.override("en"):
        yield
    for cache in caches.all():
        cache.clear()
    forget_lists()
    for folder in settings.HOME.iterdir():
        if folder.is_dir():
            shutil.rmtree(folder)


@pytest.fixture
def set_today():
    """`set_today("2025-03-01")` moves the clock to noon in Beijing on that day, or to `hour`, and lets it run."""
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
def new_office(tmp_path):
    """`new_office(**settings)` is an empty office on the suite's kind of database, unless DATABASE_URL is given."""
    numbers = itertools.count(1)
    with ExitStack() as databases:

        def make(**settings):
            if POSTGRESQL and "DATABASE_URL" not in settings:
                settings["DATABASE_URL"] = databases.enter_context(new_database())
            return Office(tmp_path / f"office-{next(numbers)}", **{"DATABASE_URL": ""} | settings)

        yield make
