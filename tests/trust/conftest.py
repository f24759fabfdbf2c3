"""`TRUST_ROUNDS` sets how often each race is run and each piece of work is killed; `TRUST_SEED`, at
which points.
"""

import os
from random import Random

import pytest

from tests.servers import MailSink, Redis, postgresql, started
from tests.trust.forks import OfficeFactory, call
from tests.trust.season import open_season


@pytest.fixture
def rounds():
    return int(os.environ.get("TRUST_ROUNDS", 1))


@pytest.fixture
def random(request):
    return Random(f"{os.environ.get('TRUST_SEED', 0)} {request.node.name}")


@pytest.fixture(scope="session")
def offices_on_sqlite(tmp_path_factory):
    return OfficeFactory(tmp_path_factory.mktemp("sqlite"))


@pytest.fixture(scope="session")
def offices_on_postgresql(tmp_path_factory):
    with postgresql("-c fsync=off") as server:  # Only processes crash here, and never the machine.
        yield OfficeFactory(tmp_path_factory.mktemp("postgresql"), server)


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def offices(request):
    return request.getfixturevalue(f"offices_on_{request.param}")


@pytest.fixture(scope="session")
def season(offices):
    """Only ever copied."""
    with offices.office() as office:
        call(office, open_season)
        yield office


@pytest.fixture
def redis(tmp_path):
    with started(Redis(tmp_path)) as server:
        yield server


@pytest.fixture
def mail():
    with started(MailSink()) as server:
        yield server
