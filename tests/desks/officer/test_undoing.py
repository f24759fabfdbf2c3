"""Taking back a decision, and giving up a correction."""

import pytest
from django.urls import reverse

from accounts.actors import COMMAND_LINE
from players.models import DistinctPair, Player
from players.register import register_players
from publication.corrections.requests import Merge, Unmerge
from publication.models import Correction, CorrectionJob
from tests.conftest import authority_at
from tests.desks.officer.pages import PAPERWORK, clean_report, hidden, send, words
from tests.office import AMATEUR, approved, correct, open_with, report_of
from tournaments.entrants.identifying import identify_entrants
from tournaments.entrants.links import Link
from tournaments.models import Submission
from tournaments.report import Reading, ReportEntrant
from tournaments.submissions.drafts import start_draft
from tournaments.submissions.submitting import submit

PREVIEW = {"preview": "", "reason": "The scoresheets"}


@pytest.fixture(autouse=True)
def _office(db, set_today):
    set_today("2025-03-05")
    open_with(AMATEUR, "2025-02-01", A=1500, B=1500, C=1500, D=1500)


@pytest.fixture
def page_at(officer_client):
    return lambda name, *args, **query: officer_client.get(reverse(name, args=args), query)


@pytest.fixture
def twins():
    home = authority_at("广东/深圳/南山")
    players = [
        Player(number=n, name="周南", sex="F", birth="1990", home=home) for n in ("T1", "T2")
    ]
    register_players(COMMAND_LINE, players)


def test_the_same_person_is_undone_with_the_newcomers_own_facts(
    arbiter_actor, officer_client, page_at
):
    report = report_of(AMATEUR, "2025-03-01", "A-B:1", **PAPERWORK)
    report.players[1] = ReportEntrant(no=2, name="Player B")
    draft = start_draft(arbiter_actor, Reading(report))
    identify_entrants(arbiter_actor, draft, {2: Link(kind="newcomer", sex="M", consent="no")})
    submit(arbiter_actor, draft)
    as_submitted = Submission.objects.get().links

    same = send(officer_client, page_at("officer:review", draft.section_id), identify="2:B")
    assert "was submitted as a newcomer, and now counts as Player B (B)" in words(same)
    assert 'name="restore" value="2:newcomer"' in same.text
    undone = send(officer_client, same, restore="2:newcomer")
    assert Submission.objects.get().links == as_submitted
    assert "Player B may be in the register already" in words(undone)
    assert "was not submitted as a newcomer" in words(
        send(officer_client, undone, restore="1:newcomer")
    )


def test_a_fee_recorded_as_paid_can_be_recorded_as_unpaid(arbiter_actor, officer_client, page_at):
    report = clean_report(arbiter_actor, "2025-03-01", entry_fees=400)
    paid = send(officer_client, page_at("officer:review", report.section_id), fee="paid")
    assert paid.context["balance"].is_paid
    assert "Record as unpaid" in words(paid)
    assert not send(officer_client, paid, fee="unpaid").context["balance"].is_paid


def test_two_people_is_undone_by_their_own_officers(
    twins, officer_client, other_province_officer_client, page_at
):
    assert not send(officer_client, page_at("register:duplicates")).context["pairs"]
    marked = page_at("register:distinct")
    assert "周南 T1 · 周南 T2" in words(marked)
    assert "T1" not in words(other_province_officer_client.get(reverse("register:distinct")))
    assert len(send(officer_client, marked).context["pairs"]) == 1
    assert not DistinctPair.objects.exists()
    again = officer_client.post(
        reverse("register:distinct"), {"one": "T1", "other": "T2"}, follow=True
    )
    assert "are not marked as two people" in words(again)


def test_a_correction_whose_draft_is_discarded_stops_asking(officer_client, page_at):
    event = approved(report_of(AMATEUR, "2025-03-01", "A-B:1")).section
    draft = send(officer_client, page_at("officer:entry", event.pk, 1), game="0:black")
    job = send(officer_client, draft, reason_waive="archive", **PREVIEW).context["job"]
    assert list(page_at("officer:corrections").context["jobs"]) == [job]
    officer_client.post(reverse("officer:discard", args=[event.pk]), hidden(draft))
    assert not page_at("officer:corrections").context["jobs"]
    said = words(page_at("officer:job", job.pk))
    assert "The draft was discarded" in said
    assert "Confirm the correction" not in said


def test_a_discarded_preview_stops_asking_and_cannot_be_confirmed(twins, officer_client, page_at):
    preview = send(officer_client, page_at("officer:merge", keep="T1", drop="T2"), **PREVIEW)
    assert "You discarded this correction" in words(send(officer_client, preview, discard=""))
    assert not page_at("officer:corrections").context["jobs"]
    send(officer_client, preview)
    assert not Correction.objects.exists()


def test_a_stale_merge_form_is_refused_and_never_becomes_an_undo(twins, officer_client, page_at):
    stale = page_at("officer:merge", keep="T1", drop="T2")
    correct(Merge(keep="T1", drop="T2"))
    assert "T2 was merged into T1" in words(send(officer_client, stale, **PREVIEW))
    assert "Undo the merge" not in words(page_at("officer:merge", keep="T1", drop="T2"))
    assert not CorrectionJob.objects.exists()


def test_a_stale_undo_form_is_refused_and_never_becomes_a_merge(twins, officer_client, page_at):
    correct(Merge(keep="T1", drop="T2"))
    stale = page_at("officer:unmerge", "T2")
    correct(Unmerge(Correction.objects.get().pk))
    assert "T2 is not merged" in words(send(officer_client, stale, **PREVIEW))
    assert not CorrectionJob.objects.exists()


def test_officers_see_merges_of_their_own_players_whoever_made_them(
    twins, county_officer_client, other_province_officer_client
):
    history = reverse("officer:history")
    correct(Merge(keep="T1", drop="T2"))
    assert reverse("officer:unmerge", args=["T2"]) in county_officer_client.get(history).text
    correct(Unmerge(Correction.objects.get().pk))
    assert len(county_officer_client.get(history).context["descriptions"]) == 2
    assert not other_province_officer_client.get(history).context["descriptions"]
