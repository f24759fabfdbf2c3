"""An officer goes from an empty office to published lists, and from a mistake to its erratum."""

from datetime import date

import pytest
from playwright.sync_api import expect

from publication.corrections import jobs
from publication.models import CorrectionJob
from tests.browser.conftest import PHONE
from tests.office import AMATEUR, approved, issue, open_with, report_of
from tournaments.formats.trf.writing import write_trf

pytestmark = pytest.mark.browser

NAMES = ("Ashdown, Petra", "Brindle, Tomas", "Corrigan, Maeve", "Dunmore, Felix")


def invented_trf():
    report = report_of(
        AMATEUR, "2011-02-18", "A-B:1 C-D:= A-C:1 B-D:0", name="Invented Masters 2011", rounds=2
    )
    for entrant, name in zip(report.players, NAMES, strict=True):
        entrant.name = name
        entrant.id = None
        entrant.sex = "M"
        entrant.birth_date = "1980"
    for position, game in enumerate(report.games):
        game.round = position // 2 + 1
    return {"name": "masters.trf", "mimeType": "text/plain", "buffer": write_trf(report)}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def follow(page, name):
    page.get_by_role("main").get_by_role("link", name=name).first.click()


def upload_and_submit(page, file):
    page.goto("/desk/arbiter/upload/")
    page.get_by_label("Rating system").select_option(AMATEUR)
    page.get_by_label("Result file").set_input_files(file)
    press(page, "Read the results")
    follow(page, "Identify the players")
    press(page, "Confirm")
    page.get_by_label("Level").select_option("city")
    press(page, "Submit the report")
    expect(page.get_by_text("The report is submitted.")).to_be_visible()


def test_an_old_result_file_becomes_lists_and_its_players_lapse_two_years_on(
    open_page, arbiter, officer, page
):
    desk = open_page(officer)
    desk.goto("/desk/")
    expect(desk.get_by_role("heading", name="First steps")).to_be_visible()
    upload_and_submit(open_page(arbiter), invented_trf())

    desk.reload()
    follow(desk, "Invented Masters 2011")
    press(desk, "Approve")
    expect(desk.get_by_role("alert")).to_contain_text("needs a waiver")
    desk.get_by_label("One reason for all").fill("From the archive")
    with desk.expect_navigation():
        desk.keyboard.press("Enter")
    expect(desk.get_by_role("heading", level=1)).to_contain_text("Awaiting approval")
    press(desk, "Approve")
    expect(
        desk.get_by_text("Approved Invented Masters 2011, for the list of 1 Apr 2011.")
    ).to_be_visible()
    expect(desk.get_by_text("0 names are masked.")).to_be_visible()

    follow(desk, "is not live")
    for name in NAMES:
        expect(desk.get_by_role("row", name=name)).to_contain_text("2013-04-01")
    assert page.goto("/lists/chess-amateur/2011-04-01/").status == 404
    press(desk, "Set the system live")
    expect(desk.get_by_role("link", name="Office copy").first).to_be_visible()

    page.goto("/lists/chess-amateur/2011-04-01/")
    for name, rating in zip(NAMES, ("1510", "1490", "1495", "1505"), strict=True):
        expect(page.get_by_role("row", name=name).first).to_contain_text(rating)
    page.goto("/lists/chess-amateur/2013-04-01/")
    for name in NAMES:
        expect(page.get_by_role("row", name=name)).to_contain_text("Removed")


def test_a_wrong_result_is_corrected_and_the_public_reads_its_erratum(
    open_page, officer, page, monkeypatch
):
    open_with(AMATEUR, "2025-02-01", A=1500, B=1500)
    approved(report_of(AMATEUR, "2025-03-01", "A-B:1", name="Spring Open"))
    issue(AMATEUR, date(2025, 4, 1))

    desk = open_page(officer, width=PHONE)
    desk.goto("/desk/")
    follow(desk, "Correct a mistake")
    follow(desk, "Spring Open")
    follow(desk, "Player A")
    press(desk, "0–1")
    desk.get_by_label("Reason for the correction").fill("The scoresheet was misread")
    with monkeypatch.context() as no_worker:
        no_worker.setattr(jobs, "queue_work", lambda job: None)
        press(desk, "Preview the correction")
        expect(desk.get_by_role("progressbar")).to_be_visible()
    jobs.run_job(CorrectionJob.objects.get().pk)
    expect(desk.get_by_role("row", name="Player A – Player B 1–0 0–1")).to_be_visible()
    figures = desk.get_by_role("row", name="Amateur chess Player A")
    expect(figures).to_contain_text("1505 31 games 1495")
    press(desk, "Confirm the correction")
    follow(desk, "See the erratum")
    expect(desk.get_by_role("main")).to_contain_text("An event's report was corrected")

    page.goto(desk.url)
    erratum = page.get_by_role("main")
    for shown in ("Spring Open", "1505", "1495"):
        expect(erratum).to_contain_text(shown)
    for private in ("misread", "Player A"):
        expect(erratum).not_to_contain_text(private)
