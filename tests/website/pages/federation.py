"""An invented office on 10 March 2026: a masked child, namesakes and a partly signed list."""

from types import SimpleNamespace

from msgspec.structs import replace

from accounts.actors import COMMAND_LINE
from players.clubs.history import record_clubs
from players.models import Player
from players.register import register_players
from publication.corrections.applying import apply_correction
from publication.corrections.requests import Withdraw
from publication.sign_off import sign_off
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from tests.conftest import authority_at
from tests.office import (
    AMATEUR,
    DRAUGHTS,
    LOCAL,
    day,
    issue,
    open_with,
    player,
    report_of,
    submitted,
)
from tournaments.submissions.announcing import announce
from tournaments.submissions.submitting import return_submission

TODAY = "2026-03-10"
SCHOOL, CLUB, REASON = "育才实验小学", "飞马棋社", "a private remark"
CHILD = {"name": "欧阳芷菡", "birth": "2016-05-17", "fide_id": "86753091", "fmjd_id": "7734159"}
PEOPLE = {
    "K7": {**CHILD, "sex": "F", "home": f"广东/深圳/南山/{SCHOOL}"},
    "A1": {"name": "王小明", "birth": "1990", "home": "广东/深圳", "fide_id": "8600001"},
    "A2": {"name": "王小明", "birth": "2001", "home": "浙江"},
    "B": {"name": "张伟", "birth": "1985", "home": "广东"},
    "C": {"name": "李娜", "birth": "1992", "home": "广东", "sex": "F"},
    "D": {"name": "陈刚", "birth": "1979", "home": "广东"},
}


def named(report):
    """With the register's names, and the private details that a real file carries."""
    entrants = [
        replace(each, name=player(each.id).name, club=CLUB, birth_date=player(each.id).birth)
        for each in report.players
    ]
    return replace(report, players=entrants, place=SCHOOL, organiser=CLUB)


def rated(system, start, games, **facts):
    report = named(report_of(system, start, games, **facts))
    return approve(COMMAND_LINE, submitted(report), Decisions.requested(report, waive=REASON)).pk


def announced(system, start, **facts):
    return announce(COMMAND_LINE, named(report_of(system, start, "", increment=30, **facts)), 20).pk


def sign(dated, path):
    sign_off(COMMAND_LINE, LOCAL, day(dated), authority_at(path))


def register_people():
    facts = ({"sex": "M", **each, "home": authority_at(each["home"])} for each in PEOPLE.values())
    register_players(
        COMMAND_LINE,
        [Player(number=number, **each) for number, each in zip(PEOPLE, facts, strict=True)],
    )
    record_clubs({player("K7").pk: CLUB})


def build():
    """浙江 has signed neither local list, so A2's rating (1737, then 1726) is not public."""
    register_people()
    open_with(AMATEUR, "2025-10-01", K7=1400, A1=1600, A2=1520, B=1600)
    open_with(DRAUGHTS, "2026-01-01", A1=2200, B=2150, C=2100, D=2250)
    open_with(LOCAL, "2025-01-01", K7=1100, A1=1550, A2=1737, B=1300)
    events = SimpleNamespace(
        listed=rated(AMATEUR, "2025-10-11", "A1-B:1 K7-A1:0 K7-B:=", name="Autumn Open"),
        local=rated(LOCAL, "2025-05-01", "A1-A2:1 K7-B:1", level="city", name="City Cup"),
    )
    mistake = rated(LOCAL, "2025-06-01", "K7-B:=", level="unit", name=f"{SCHOOL}六一杯")
    issue(AMATEUR, TODAY)
    issue(LOCAL, TODAY)
    apply_correction(COMMAND_LINE, Withdraw(mistake), REASON)
    sign("2025-01-01", "广东")
    sign("2026-01-01", "广东")
    events.pending = rated(AMATEUR, "2026-02-20", "A1-B:1 K7-A2:1", name="Spring Open")
    events.draughts = rated(
        DRAUGHTS, "2026-02-01", "K7-A1:1 K7-B:= K7-C:0 A1-D:=", name="Draughts Open"
    )
    events.school = rated(LOCAL, "2026-03-01", "K7-B:0", level="unit", name=f"{SCHOOL}校内赛")
    events.local_pending = rated(LOCAL, "2026-02-10", "A2-A1:=", level="city", name="New Year Cup")
    events.announced = announced(AMATEUR, "2026-04-04", name="April Open")
    events.overdue = announced(AMATEUR, "2026-02-14", name="Lantern Open")
    events.received = submitted(
        named(report_of(AMATEUR, "2026-03-05", "K7-D:1", name="March Open"))
    ).section_id
    returned = submitted(named(report_of(AMATEUR, "2026-03-02", "K7-C:0", name="Weekend Open")))
    return_submission(COMMAND_LINE, returned, REASON)
    events.returned = returned.section_id
    return events
