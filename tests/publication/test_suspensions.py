"""Suspensions, and annulling a player's games (rules G22)."""

import csv
import re

import pytest

from accounts.actors import COMMAND_LINE, Actor
from common.findings import Refusal
from players.models import Suspension
from players.suspensions import suspended_on
from publication.corrections.applying import apply_correction, preview_correction
from publication.corrections.jobs import run_job
from publication.corrections.requests import Annul, FixOpening, Merge, Suspend, Unmerge
from publication.models import CorrectionJob
from publication.suspending import ReachesIssuedLists, suspend
from publication.verification import verify
from ratings.approval.review import review
from ratings.models import Approval
from tests.conftest import make_user
from tests.office import (
    AMATEUR,
    DRAUGHTS,
    approved,
    correct,
    day,
    every_list,
    issue,
    open_with,
    player,
    ratings_on,
    register,
    replacement,
    report_of,
    run,
    submitted,
)
from tournaments.submissions.drafts import copy_version

LIST = "2025-02-01"
RANKED = {"A": 1, "B": 2, "C": 2, "D": 4}
WITHOUT_A = {"A": None, "B": 1, "C": 1, "D": 3}


@pytest.fixture(autouse=True)
def _office(db, set_today):
    set_today("2025-07-10")
    register("A B C D", home="广东")
    open_with(AMATEUR, "2024-12-01", A=1800, B=1700, C=1700, D=1600)


@pytest.fixture
def ranks(client):
    def read(dated=LIST, **query):
        items = client.get(f"/api/v1/lists/{AMATEUR}/{dated}", query).json()["items"]
        return {row["id"]: row["rank"] for row in items}

    return read


def banned(first="2025-01-10", last=LIST, number="A", **more):
    return Suspend(number, day(first), day(last), **more)


def annulment(first="2025-01-01", last="2025-03-31"):
    return Annul("A", day(first), day(last))


def breaches(version):
    return [each.code for each in review(version).findings if each.severity == "breach"]


@pytest.mark.parametrize(
    ("start", "is_breach"),
    [("2025-01-09", False), ("2025-01-10", True), (LIST, True), ("2025-02-02", False)],
)
def test_entering_an_event_that_starts_within_it_is_a_breach(start, is_breach):
    suspend(COMMAND_LINE, banned(), "an engine")
    assert ("suspended" in breaches(submitted(report_of(AMATEUR, start, "A-B:1")))) == is_breach


def test_a_later_suspension_does_not_hold_up_an_events_correction():
    section = approved(report_of(AMATEUR, "2025-01-15", "A-B:1")).section
    suspend(COMMAND_LINE, banned(), "an engine")
    assert "suspended" not in breaches(copy_version(COMMAND_LINE, section))


def test_lifting_ends_it_and_a_merge_does_not():
    suspend(COMMAND_LINE, banned(), "an engine")
    lifted = banned(lifted_on=day("2025-01-20"), suspension=Suspension.objects.get().pk)
    suspend(COMMAND_LINE, lifted, "appeal")
    [kept] = register("K")
    correct(Merge(keep="K", drop="A"))
    assert suspended_on(day("2025-01-19"), [kept.pk, player("B").pk]) == {kept.pk}
    assert suspended_on(day("2025-01-20"), [kept.pk]) == set()


def test_a_merge_brings_a_suspension_to_issued_lists_and_undoing_it_takes_it_away(ranks):
    register("K")
    suspend(COMMAND_LINE, banned(number="K"), "an engine")
    issue(AMATEUR, LIST)
    request = Merge(keep="A", drop="K")
    seen = preview_correction(COMMAND_LINE, request).token
    merge = apply_correction(COMMAND_LINE, request, "one person", seen=seen)
    assert (ranks(), verify()) == (WITHOUT_A, [])
    correct(Unmerge(merge.correction.pk))
    assert (ranks(), verify()) == (RANKED, [])


def test_the_player_keeps_the_rating_and_has_no_rank_anywhere(client, ranks):
    suspend(COMMAND_LINE, banned(), "an engine")
    issue(AMATEUR, LIST)
    assert ranks() == ranks(region="广东") == WITHOUT_A
    download = client.get(f"/lists/{AMATEUR}/{LIST}.csv").getvalue().decode("utf-8-sig")
    office_copy = run("export_list", "--system", AMATEUR, "--date", LIST).lstrip("\ufeff")
    for table in (download, office_copy):
        rows = {row["id"]: row for row in csv.DictReader(table.splitlines())}
        assert [rows[number]["rank"] for number in "ABCD"] == ["", "1", "1", "3"]
        assert (rows["A"]["rating"], rows["A"]["status"]) == ("1800", "active")
    for number, rank in WITHOUT_A.items():
        certificate = client.get(f"/players/{number}/certificate/{AMATEUR}/{LIST}/")
        assert certificate.context["rank"] == rank
        shown = re.findall(r"<span>Rank (\d+)</span>", client.get(f"/players/{number}/").text)
        assert shown == ([str(rank)] if rank else [])
    assert "/players/A/" not in client.get("/").text

    issue(AMATEUR, "2025-04-01")
    assert ranks("2025-04-01") == RANKED
    correct(FixOpening(AMATEUR, "A", 1650))
    assert ranks() == WITHOUT_A
    assert client.get(f"/players/D/certificate/{AMATEUR}/{LIST}/").context["rank"] == 3


def test_reaching_an_issued_list_takes_a_preview_and_leaves_a_revision(officer_client, ranks):
    issue(AMATEUR, "2025-04-01")
    with pytest.raises(ReachesIssuedLists):
        suspend(COMMAND_LINE, banned(), "an engine")
    form = {"first_day": "2025-01-10", "last_day": LIST, "reason": "an engine", "preview": ""}
    address = officer_client.post("/desk/register/players/A/suspend/", form).url
    run_job(CorrectionJob.objects.get().pk)
    preview = officer_client.get(address)
    assert "Only ranks change" in preview.text
    assert "loses or regains a rank" in preview.text
    assert "Players affected" not in preview.text
    assert (ranks(), Suspension.objects.count()) == (RANKED, 0)
    officer_client.post(address, {"seen": preview.context["outcome"].token})
    run_job(CorrectionJob.objects.get().pk)
    assert CorrectionJob.objects.get().state == "applied"
    assert (ranks(), ranks(revision=1), ranks("2025-04-01")) == (WITHOUT_A, RANKED, RANKED)
    erratum = officer_client.get(f"/lists/{AMATEUR}/{LIST}/revisions/2/")
    assert "Ranks were corrected" in erratum.text

    correct(banned(lifted_on=day("2025-01-10"), suspension=Suspension.objects.get().pk))
    assert (ranks(revision=3), ranks(revision=2)) == (RANKED, WITHOUT_A)
    assert verify() == []


def test_a_province_neither_undoes_a_national_decision_nor_revises_a_national_list():
    province = Actor.of(make_user("province", "officer", "广东"))
    suspend(COMMAND_LINE, banned(), "an engine")
    shortened = banned(last="2025-01-11", suspension=Suspension.objects.get().pk)
    with pytest.raises(Refusal, match="one above"):
        suspend(province, shortened, "appeal")
    with pytest.raises(Refusal, match="before the first"):
        suspend(province, banned(first="2025-03-01"), "an engine")
    approved(report_of(AMATEUR, "2025-01-05", "A-B:1", authority="广东", level="city"))
    issue(AMATEUR, LIST)
    for request in (banned(number="B"), annulment()):
        with pytest.raises(Refusal, match="G20"):
            apply_correction(province, request, "an engine")


def test_annulling_marks_the_games_in_every_event_and_system_of_the_span():
    open_with(DRAUGHTS, "2025-01-01", A=2200, B=2200)
    marked = approved(report_of(AMATEUR, "2025-01-15", "A-B:1 B-C:1")).pk
    approved(report_of(DRAUGHTS, "2025-03-31", "B-A:0"))
    approved(report_of(AMATEUR, "2025-04-01", "A-D:1"))
    for system in (AMATEUR, DRAUGHTS):
        issue(system, "2025-07-01")
    before = every_list()
    preview = preview_correction(COMMAND_LINE, annulment())
    assert every_list() == before
    apply_correction(COMMAND_LINE, annulment(), "an engine", seen=preview.token)

    assert ratings_on(AMATEUR, "2025-06-01") == {"A": 1802, "B": 1705, "C": 1695, "D": 1598}
    assert ratings_on(DRAUGHTS, "2025-07-01") == {"A": 2200, "B": 2200}
    assert verify() == []
    report = Approval.objects.get(pk=marked).submission.report
    assert [game.rated for game in report.games] == [False, True]
    assert correct(replacement(marked, report)).outcome.lists == []
    with pytest.raises(Refusal, match="no game to annul"):
        correct(annulment())


def test_annulled_games_are_a_breach_in_a_report_that_waits_or_comes_later():
    waiting = submitted(report_of(AMATEUR, "2025-01-15", "A-B:1 B-C:1"))
    assert "annulled" not in breaches(waiting)
    correct(annulment())
    assert "annulled" in breaches(waiting)
    assert "annulled" in breaches(submitted(report_of(AMATEUR, "2025-03-31", "C-A:1")))
    assert "annulled" not in breaches(submitted(report_of(AMATEUR, "2025-04-01", "A-D:1")))
    assert "annulled" not in breaches(submitted(report_of(AMATEUR, "2025-02-15", "B-D:1")))


def test_the_games_that_an_annulment_has_marked_are_no_breach():
    section = approved(report_of(AMATEUR, "2025-01-15", "A-B:1 B-C:1")).section
    correct(annulment())
    section.refresh_from_db()
    assert "annulled" not in breaches(copy_version(COMMAND_LINE, section))


def test_annulling_approves_no_unfinished_correction_with_it():
    copy_version(COMMAND_LINE, approved(report_of(AMATEUR, "2025-01-15", "A-B:1")).section)
    with pytest.raises(Refusal, match="unfinished correction"):
        correct(annulment())
