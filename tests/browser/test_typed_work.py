"""The script that keeps unsaved typing in the tab."""

import pytest
from playwright.sync_api import expect

from players.models import Player
from players.register import edit_player
from tests.desks.arbiter.browsing import address, newest
from tests.tournaments.events import NAMES, drafted, numbered, register, report_of
from tournaments.submissions.drafts import edit_draft

pytestmark = pytest.mark.browser

NOTICE = "What you typed earlier is back"
RECORD = "/desk/register/players/P1/"


@pytest.fixture
def details(open_page, arbiter, arbiter_actor):
    """An arbiter's page of a draft's details."""
    register(*NAMES[:4])
    draft = drafted(arbiter_actor, report_of(numbered(), pairing_officer_signed=False))
    page = open_page(arbiter)
    page.goto(address("event", draft))
    return page


@pytest.fixture
def record(open_page, officer):
    register("王小明")
    page = open_page(officer)
    page.goto(RECORD)
    return page


def stored(page):
    return page.evaluate("JSON.stringify([{...sessionStorage}, {...localStorage}])")


def test_typing_survives_a_side_trip_and_a_change_of_language_until_it_is_cleared(details):
    details.fill("#id_place", "新场馆")
    details.select_option("#id_level", "county")
    details.get_by_role("link", name="Edit games").click()
    details.get_by_role("link", name="Check and submit").click()
    expect(details.get_by_text(NOTICE)).to_be_visible()
    details.get_by_role("link", name="中文").click()
    expect(details.get_by_text("已恢复您之前填写的内容")).to_be_visible()
    expect(details.locator("#id_place")).to_have_value("新场馆")
    expect(details.locator("#id_level")).to_have_value("county")
    details.get_by_role("button", name="清除").click()
    expect(details.locator("#id_place")).not_to_have_value("新场馆")
    assert "新场馆" not in stored(details)


def test_a_refused_form_shows_its_errors_and_survives_a_change_of_language(details):
    details.fill("#id_place", "新场馆")
    details.fill("#id_authority", "无此地")
    details.get_by_role("button", name="Save and check again").click()
    link = details.get_by_role("alert").get_by_role("link")
    expect(link).to_be_in_viewport()
    link.click()
    expect(details.locator("#id_authority")).to_be_focused()
    details.get_by_role("link", name="中文").click()
    expect(details.get_by_text("已恢复您之前填写的内容")).to_be_visible()
    expect(details.locator("#id_place")).to_have_value("新场馆")


def test_a_stale_form_keeps_its_text_but_no_signature(details, arbiter_actor):
    details.fill("#id_place", "新场馆")
    details.check("#id_pairing_officer_signed")
    edit_draft(arbiter_actor, newest(), cm=1500)  # This system's page has no such field.
    details.get_by_role("button", name="Save and check again").click()
    expect(details.get_by_text("The report has changed since")).to_be_visible()
    expect(details.locator("#id_place")).to_have_value("新场馆")
    expect(details.locator("#id_pairing_officer_signed")).not_to_be_checked()


def test_attaching_the_rules_keeps_the_details(details):
    details.fill("#id_place", "新场馆")
    file = {"name": "规程.pdf", "mimeType": "application/pdf", "buffer": b"rules"}
    details.get_by_label("The event's rules").set_input_files(file)
    details.get_by_role("button", name="Attach").click()
    expect(details.get_by_role("link", name="规程.pdf")).to_be_visible()
    assert newest().report.place == "新场馆"


def test_a_second_form_keeps_the_first_and_what_was_saved_is_forgotten(record):
    record.fill("#id_birth", "2016-03-07")
    record.fill("#id_first", "2024-01-01")
    record.get_by_role("button", name="Add the period").click()
    expect(record.get_by_text(NOTICE)).to_have_count(1)
    expect(record.locator("#id_first")).to_have_value("")
    record.get_by_role("button", name="Save").click()
    expect(record.get_by_text(NOTICE)).to_have_count(0)
    record.wait_for_load_state()
    assert Player.objects.get().birth == "2016-03-07"
    assert "2016" not in stored(record)


def test_old_typing_is_not_put_over_what_was_saved_since(record, officer_actor):
    record.fill("#id_birth", "2016")
    record.goto("/desk/register/")
    edit_player(officer_actor, "P1", birth="2012")
    record.goto(RECORD)
    expect(record.locator("#id_birth")).to_have_value("2012")
    assert "2016" not in stored(record)


def test_logging_out_empties_every_tab(record):
    other_tab = record.context.new_page()
    other_tab.goto("/desk/register/add/")
    for page in (record, other_tab):
        page.fill("#id_name", "周南")
        assert "周南" in stored(page)
    record.get_by_role("button", name="Log out").click()
    expect(record.get_by_role("button", name="Log out")).to_have_count(0)
    other_tab.fill("#id_name", "周南南")
    assert "typed" not in stored(record)
    assert stored(other_tab) == "[{},{}]"


def test_a_session_that_has_ended_leaves_nothing(record):
    record.fill("#id_name", "周南")
    record.context.clear_cookies()
    record.goto(RECORD)
    record.fill("#id_login", "officer")
    assert "typed" not in stored(record)


def test_a_password_is_never_kept(record):
    record.goto("/desk/account/")
    record.fill("#id_password", "a long secret")
    record.fill("#id_name", "新名字")
    assert "新名字" in stored(record)
    assert "secret" not in stored(record)
