"""What the event's pages say once a report has been edited, returned or sent again."""

from datetime import date

import pytest

from accounts.models import Notice
from common.findings import Finding, text
from tests.desks.arbiter.browsing import address, newest, send
from tests.desks.officer.pages import words
from tests.tournaments.events import (
    by_name,
    drafted,
    report_of,
    stored,
    with_first_result_changed,
)
from tournaments.report import Reading
from tournaments.submissions.announcing import announce
from tournaments.submissions.drafts import copy_version, edit_draft, start_draft
from tournaments.submissions.submitting import return_submission, submit
from tournaments.validation.submission_findings import check_submission


def test_an_announced_events_header_follows_its_draft(arbiter_actor, arbiter_client, set_today):
    set_today("2025-03-20")
    draft = copy_version(arbiter_actor, announce(arbiter_actor, report_of([]), 20))
    before = arbiter_client.get(address("event", draft))
    assert "8 days overdue" in words(before)
    assert "follow the announcement" not in words(before)
    page = send(before, name="夏季杯", start="2025-03-15", end="2025-03-16")
    assert "<h1>夏季杯</h1>" in page.text
    assert "6 days left" in words(page)
    assert "follow the announcement: 春季杯" in words(page)
    assert (stored(draft).name, stored(draft).end) == ("春季杯", date(2025, 3, 2))


@pytest.mark.parametrize(
    ("in_file", "chosen", "title"),
    [
        (None, {"title__1": "棋协大师"}, "棋协大师"),
        ("一级棋士", {}, "一级棋士"),
        ("一级棋士", {"title__1": ""}, ""),
    ],
)
def test_a_newcomers_title_is_chosen_on_screen(
    arbiter_actor, arbiter_client, in_file, chosen, title
):
    draft = drafted(arbiter_actor, report_of(by_name("王小明", "李娜", sex="M", title=in_file)))
    send(arbiter_client.get(address("who", draft)), **chosen)
    assert newest().links[1].title == title


def test_a_title_that_was_not_offered_is_refused(arbiter_actor, arbiter_client):
    draft = drafted(arbiter_actor, report_of(by_name("王小明", "李娜", sex="M")))
    page = send(arbiter_client.get(address("who", draft)), title__1="棋王")
    assert "Choose one of the titles offered." in page.text
    assert 1 not in newest().links


@pytest.mark.parametrize(
    ("page", "change"), [("players", {"1__rank": "2"}), ("games", {"0__remove": "on"})]
)
def test_an_edit_says_that_it_removed_the_signatures(
    arbiter_actor, arbiter_client, draft, page, change
):
    edit_draft(arbiter_actor, draft, chief_arbiter="陈静", chief_arbiter_signed=True)
    assert "The report is not signed" not in arbiter_client.get(address("event", draft)).text
    unchanged = send(arbiter_client.get(address(page, draft)))
    assert "removed the signatures" not in unchanged.text
    assert "removed the signatures" in send(unchanged, **change).text
    assert "The report is not signed" in arbiter_client.get(address("event", draft)).text


def test_the_notes_on_a_file_outlive_edits_and_new_versions(arbiter_actor, draft):
    note = Finding("note", "unread-sheets", text("These sheets were not read: B."))
    noted = start_draft(arbiter_actor, Reading(draft.report, [note]))
    edit_draft(arbiter_actor, noted, games=with_first_result_changed(noted.report).games)
    submit(arbiter_actor, noted)
    second = copy_version(arbiter_actor, noted.section)
    edit_draft(arbiter_actor, second, games=with_first_result_changed(second.report).games)
    notes = [str(each) for each in check_submission(second) if each.code == note.code]
    assert notes == ["In the uploaded file: These sheets were not read: B."]


def test_the_officers_comment_stays_beside_the_resubmission(
    arbiter_actor, officer_actor, arbiter_client, officer_client, draft
):
    submit(arbiter_actor, draft)
    return_submission(officer_actor, draft, "Look at round 2")
    for _version in (2, 3):
        submit(arbiter_actor, copy_version(arbiter_actor, draft.section))
        review = officer_client.get(f"/desk/officer/events/{draft.section_id}/")
        assert "Look at round 2" in review.text
        assert "Look at round 2" in arbiter_client.get(address("event", draft)).text


@pytest.mark.parametrize(("day", "outcome"), [("2025-03-12", "met"), ("2025-03-13", "missed")])
def test_each_receipt_goes_by_the_first_submission(
    arbiter_actor, arbiter_client, draft, set_today, day, outcome
):
    set_today(day)
    submit(arbiter_actor, draft)
    set_today("2025-03-20")
    submit(arbiter_actor, copy_version(arbiter_actor, draft.section))
    sentence = f"The deadline of 2025-03-12 was {outcome}: first submitted on {day}."
    assert sentence in arbiter_client.get(address("event", draft)).text
    assert sentence in str(Notice.objects.get(key__startswith="received:2").body_text)
