import pytest
from django.urls import reverse

from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from tests.desks.arbiter.browsing import address, newest, send
from tests.tournaments.events import drafted, numbered, report_of, stored
from tournaments.models import Section
from tournaments.submissions.drafts import copy_version, edit_draft
from tournaments.submissions.submitting import return_submission, submit

PLAN = {
    "name": "夏季杯",
    "start": "2025-07-01",
    "end": "2025-07-03",
    "format": "swiss",
    "level": "city",
}


@pytest.fixture
def page(arbiter_client, draft):
    return arbiter_client.get(address("event", draft))


def test_the_page_shows_breaches_and_each_change_opens_into_its_working(page, draft):
    assert "The pairing program is not named" in page.text
    assert "−15" in page.text
    assert "赵一鸣" in page.client.get(address("working", draft, 1)).text


def test_signing_and_submitting_is_one_step_with_a_receipt(page, draft):
    receipt = send(page, chief_arbiter="陈裁判", chief_arbiter_signed="on", submit="")
    assert f"Event {draft.section_id}, version 1, was received" in receipt.text
    assert (stored(draft).state, newest().report.chief_arbiter_signed) == ("submitted", True)


def test_a_breach_that_the_arbiter_has_not_seen_is_shown_before_submitting(page, draft):
    again = send(page, minutes="5", submit="")
    assert (stored(draft).state, newest().report.minutes) == ("draft", 5)
    send(again, submit="")
    assert stored(draft).state == "submitted"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"chief_arbiter_signed": "on"}, "A signature needs the name"),
        ({"end": "2025-02-01"}, "is before the first"),
        ({"rounds": "999"}, "not between 1 and 100"),
        ({"authority": "浙江"}, "your own authority"),
        ({"level": ""}, "Still to be filled in: <strong>Level"),
    ],
)
def test_faulty_details_are_not_submitted(page, draft, changes, cause):
    assert cause in send(page, submit="", **changes).text
    assert stored(draft).state == "draft"


def test_nobody_signs_a_report_that_changed_after_it_was_opened(page, draft, officer_actor):
    edit_draft(officer_actor, draft, games=draft.report.games[1:])
    assert "has changed since you opened it" in send(page, submit="").text
    assert stored(draft).state == "draft"


def test_a_returned_report_is_edited_as_a_new_version_shown_against_the_last(
    page, draft, arbiter_actor, officer_actor
):
    submit(arbiter_actor, draft)
    return_submission(officer_actor, draft, "The venue is missing.")
    assert "The venue is missing." in page.client.get(address("event", draft)).text
    again = send(
        page.client.post(address("start_editing", draft), follow=True), place="广州", submit=""
    )
    assert "<ins>广州</ins>" in again.text
    assert (
        "Version 1 has been replaced"
        in page.client.get(address("event", draft), {"version": 1}).text
    )


def test_an_officers_draft_of_an_approved_event_is_hidden_from_the_arbiter(
    page, draft, arbiter_actor, officer_actor, officer_client
):
    submit(arbiter_actor, draft)
    approve(officer_actor, draft, Decisions(waive="archive"))
    edit_draft(officer_actor, copy_version(officer_actor, draft.section), place="未定地点")
    own = page.client.get(address("event", draft)).text
    assert "Approved, for the list of 1 Apr 2025" in own
    assert "未定地点" not in own
    assert "Preview as a correction" in officer_client.get(address("event", draft)).text


def test_an_arbiter_is_told_if_approval_overtook_their_new_version(
    page, draft, arbiter_actor, officer_actor
):
    submit(arbiter_actor, draft)
    copy_version(arbiter_actor, draft.section)
    approve(officer_actor, draft, Decisions(waive="archive"))
    assert (
        "approved before you submitted your new version"
        in page.client.get(address("event", draft)).text
    )


def test_a_draft_can_be_discarded(page, draft):
    page.client.post(address("discard", draft), {"stamp": f"{draft.pk}.0"})
    assert not Section.objects.exists()


@pytest.mark.parametrize(
    "who", ["other_arbiter", "county_officer", "other_province_officer", "other_system_officer"]
)
def test_an_event_is_not_found_outside_its_scope(request, draft, who):
    client = request.getfixturevalue(f"{who}_client")
    for name in (
        "event",
        "who",
        "players",
        "games",
        "results",
        "fee-slip",
        "upload-version",
        "rules",
        "start_editing",
    ):
        assert client.post(address(name, draft)).status_code == 404


def test_the_desk_counts_down_to_the_deadline(arbiter_client, arbiter, arbiter_actor, set_today):
    drafted(arbiter_actor, report_of(numbered()))
    for day, words in (
        ("2025-03-04", "8 days left"),
        ("2025-03-12", "Due today"),
        ("2025-03-14", "2 days overdue"),
    ):
        set_today(day)
        assert words in arbiter_client.get(reverse("arbiter:home")).text


def test_an_arbiter_sees_whether_an_event_qualifies_before_announcing_it(arbiter_client):
    form = arbiter_client.get(reverse("arbiter:announce"), {"system": "chess-amateur"})
    checked = send(form, "name", **PLAN, expected_players="60", rounds="7", minutes="30", check="")
    assert "60 players need at least 9 rounds" in checked.text
    assert not Section.objects.exists()
    assert "meet the regulation" in send(checked, "name", rounds="9").text
    assert Section.objects.get().state == "announced"
