import pytest

from tests.tournaments.events import NAMES, drafted, numbered, register, report_of


@pytest.fixture
def draft(arbiter_actor):
    register(*NAMES[:4])
    return drafted(arbiter_actor, report_of(numbered()))
