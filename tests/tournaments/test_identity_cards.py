"""No identity-card number reaches a stored report."""

import json
from importlib import import_module

import pytest
from django.apps import apps

from accounts.actors import COMMAND_LINE
from common.findings import Refusal
from publication.verification import verify
from ratings.models import Approval, checksum_of
from tests.office import AMATEUR, approved, register, report_of
from tournaments.formats import read_file
from tournaments.models import Submission, as_json
from tournaments.report import Reading
from tournaments.submissions.drafts import edit_draft, start_draft

REPAIR = import_module("ratings.migrations.0004_cards_and_impossible_births")
CARD = "11010520160307002X"
SPELLINGS = [
    CARD,
    "110105 20160307 002x",
    "110105-20160307-0021",
    "１１０１０５２０１６０３０７００２Ｘ",
    "110105160307002",
    "1.10105201603070e+17",
    "1101 0520 1603 0700 21",
]


def read(**facts):
    players = [{"no": 1, "name": "王伟"} | facts, {"no": 2, "name": "李娜", "id": "900000001"}]
    games = [{"white": 1, "black": 2, "outcome": "draw"}]
    [reading] = read_file(json.dumps({"players": players, "games": games}).encode(), AMATEUR)
    return reading


@pytest.mark.parametrize("card", SPELLINGS)
@pytest.mark.parametrize("field", ["id", "fide_id", "club", "region", "title", "birth_date", "sex"])
def test_a_card_is_in_neither_the_report_nor_a_finding(field, card):
    reading = read(**{field: card})
    assert getattr(reading.report.players[0], field) is None
    assert reading.report.players[1].id == "900000001"
    assert not any(part in as_json(reading) for part in ("1603", "１６０３"))


def test_the_rest_of_the_cell_stays_and_a_note_says_so():
    reading = read(name=f"王伟（{CARD}）")
    assert reading.report.players[0].name == "王伟"
    assert "identity-card" in [finding.code for finding in reading.findings]


def test_a_typed_card_is_refused(db):
    register("A B")
    draft = start_draft(COMMAND_LINE, Reading(report_of(AMATEUR, "2025-02-10", "A-B:1")))
    with pytest.raises(Refusal, match="identity-card"):
        edit_draft(COMMAND_LINE, draft, chief_arbiter=f"陈静 {CARD}")


@pytest.mark.parametrize("intact", [True, False])
def test_an_upgrade_cleans_a_stored_report_and_verify_says_what_it_did_before(db, intact):
    register("A B")
    report = approved(report_of(AMATEUR, "2025-02-10", "A-B:1")).submission.report
    report.players[0].club = f"育才 {CARD}"
    report.players[1].birth_date = "1905-07-10"
    Submission.objects.update(report_json=as_json(report))
    if intact:
        Approval.objects.update(report_checksum=checksum_of(as_json(report)))
    REPAIR.repair_submissions(apps, None)
    first, second = Submission.objects.get().report.players
    assert (first.club, second.birth_date) == ("育才", "2018")
    assert (verify() == []) == intact
