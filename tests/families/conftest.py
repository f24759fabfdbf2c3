"""A masked child with a rating, and the family's phone."""

import pytest
from django.test import Client

from accounts.actors import COMMAND_LINE
from families.links import add_link
from players.models import Player
from players.register import register_players
from tests.conftest import authority_at
from tests.office import AMATEUR, approved, open_with, player, report_of

CHILD = "欧阳小满"
BIRTH = "2016-03-07"
COUNTY = "广东/深圳/南山"


def register_child(number, name=CHILD, home=COUNTY):
    child = Player(number=number, name=name, sex="F", home=authority_at(home))
    child.birth = BIRTH
    register_players(COMMAND_LINE, [child])
    return child


def play(start="2025-02-10", games="A-B:1"):
    report = report_of(AMATEUR, start, games)
    for entrant in report.players:
        entrant.name = player(entrant.id).name
    return approved(report)


def link_for(number):
    return add_link(COMMAND_LINE, number).path


class Phone(Client):
    """A browser that keeps no cookie, and sends the origin that `no-referrer` leads to."""

    def __init__(self):
        super().__init__(enforce_csrf_checks=True, headers={"Origin": "null"})

    def request(self, **request):
        self.cookies.clear()
        return super().request(**request)


@pytest.fixture
def phone():
    return Phone()


@pytest.fixture
def child(db, set_today):
    set_today("2025-02-20")
    child = register_child("A")
    open_with(AMATEUR, "2025-01-01", A=1600, B=1600)
    return child


@pytest.fixture
def link(child):
    return link_for("A")


def declare(phone, link, consent, guardian="欧阳大山"):
    form = {"consent": consent, "guardian": guardian, "language": "zh-hans"}
    assert phone.post(f"{link}consent/", form).status_code == 302
