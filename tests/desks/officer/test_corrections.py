import pytest
from django.db import transaction
from django.urls import reverse

from accounts.actors import COMMAND_LINE
from accounts.models import Notice
from desks.officer.corrections import job_page
from publication.corrections.jobs import run_job
from publication.models import Correction, CorrectionJob
from ratings.models import Approval
from tests.desks.officer.pages import hidden, send, words
from tests.office import (
    AMATEUR,
    DRAUGHTS,
    approved,
    issue,
    open_with,
    player,
    ratings_on,
    register,
    report_of,
)
from tournaments.report import Reading
from tournaments.submissions.drafts import start_version

APRIL = "2025-04-01"
AS_ISSUED = {"A": 1505, "B": 1495, "C": 1500}


@pytest.fixture(autouse=True)
def event(db, set_today):
    set_today("2025-04-10")
    open_with(AMATEUR, "2025-02-01", A=1500, B=1500, C=1500)
    approval = approved(report_of(AMATEUR, "2025-03-01", "A-B:1", name="Spring Open"))
    issue(AMATEUR, APRIL)
    return approval.section


@pytest.fixture
def desk(officer_client):
    class Desk:
        def open(self, name, *args, **query):
            return officer_client.get(reverse(f"officer:{name}", args=args), query, follow=True)

        def send(self, page, **typed):
            return send(officer_client, page, **typed)

        def preview(self, page, **typed):
            return self.send(page, preview="", reason="The scoresheets", **typed)

        def apply(self, page, **typed):
            return self.send(self.preview(page, **typed))

    return Desk()


def test_one_game_is_corrected_through_a_preview_to_its_erratum(desk, event, client):
    draft = desk.send(desk.open("entry", event.pk, 1), game="0:black")
    assert "1–0 0–1" in words(draft)
    assert {field.value() for field in draft.context["decision_forms"].waivers} == {"archive"}
    preview = desk.preview(draft, reason_waive="archive")
    assert "Player A A 1505 31 games 1495 31 games" in words(preview)
    assert ratings_on(AMATEUR, APRIL) == AS_ISSUED
    done = desk.send(preview)
    assert ratings_on(AMATEUR, APRIL) == {"A": 1495, "B": 1505, "C": 1500}
    erratum = reverse("lists:erratum", args=[AMATEUR, APRIL, 2])
    assert erratum in done.text
    assert erratum in desk.open("history").text
    assert client.get(erratum).status_code == 200


def test_a_game_is_not_changed_in_a_draft_that_has_moved(desk, event):
    stale = desk.open("entry", event.pk, 1)
    desk.send(stale, game="0:draw")
    assert "has changed since you opened it" in words(desk.send(stale, game="0:black"))
    assert event.draft().report.games[0].outcome == "draw"


def test_a_discarded_draft_changes_nothing(desk, event, officer_client):
    draft = desk.send(desk.open("entry", event.pk, 1), game="0:none")
    assert "does not count yet" in words(desk.open("correct", event.pk))
    officer_client.post(
        reverse("officer:discard", args=[event.pk]), {"seen": draft.context["assessment"].stamp}
    )
    assert (event.draft(), ratings_on(AMATEUR, APRIL)) == (None, AS_ISSUED)


def test_a_new_file_keeps_the_earlier_waivers_and_needs_one_for_a_new_breach(desk, event):
    start_version(
        COMMAND_LINE, event, Reading(report_of(AMATEUR, "2025-03-01", "A-B:=", minutes=5))
    )
    draft = desk.open("replace", event.pk)
    earlier = {
        field.html_name: field.value()
        for field in draft.context["decision_forms"].waivers
        if field.value()
    }
    refused = desk.preview(draft, **earlier)
    assert [finding.code for finding in refused.context["refusal"].findings] == ["time"]
    assert 'value="The scoresheets"' in refused.text
    desk.apply(refused, reason_time="Rapid by agreement", **earlier)
    reasons = Approval.objects.get().reasons
    assert (reasons["time"], reasons["late"]) == ("Rapid by agreement", "archive")


def test_an_entry_is_moved_to_the_right_person(desk, event):
    page = desk.open("entry", event.pk, 1, q="C")
    assert player("C") in page.context["candidates"]
    assert "nobody can enter an event twice" in words(desk.send(page, player="B"))
    assert event.draft() is None
    desk.apply(desk.send(page, player="C"), reason_waive="archive")
    assert ratings_on(AMATEUR, APRIL) == {"A": 1500, "B": 1495, "C": 1505}


def test_an_entry_is_moved_to_a_namesake_who_is_not_in_the_register(desk, event):
    draft = desk.send(
        desk.open("entry", event.pk, 1), newcomer="", sex="M", birth_date="2015年3月7日"
    )
    preview = desk.preview(draft, reason_waive="archive")
    assert "A newcomer" in words(preview)
    desk.send(preview)
    assert ratings_on(AMATEUR, APRIL) == {"A": 1500, "B": 1495, "C": 1500, "900000001": 1505}
    assert player("900000001").birth == "2015-03-07"


def test_a_withdrawal_asks_again_if_its_inputs_moved(desk, event):
    preview = desk.preview(desk.open("withdraw", event.pk))
    approved(report_of(AMATEUR, "2025-04-02", "A-C:1"))
    again = desk.send(preview)
    assert "Something changed after your preview" in words(again)
    assert ratings_on(AMATEUR, APRIL) == AS_ISSUED
    assert "Open of 2025-04-02" in words(again)
    assert "The correction is made" in words(desk.send(again))
    assert set(ratings_on(AMATEUR, APRIL).values()) == {1500}
    notice = Notice.objects.get(key__startswith="correction:")  # In case the officer has left.
    assert notice.link == reverse("officer:job", args=[CorrectionJob.objects.get().pk])


def test_confirming_twice_corrects_once(desk, event):
    preview = desk.preview(desk.open("withdraw", event.pk))
    desk.send(preview)
    assert "Something" not in words(desk.send(preview))
    assert Correction.objects.count() == 1


def test_a_running_job_shows_its_progress_until_the_preview_is_ready(
    desk, event, officer_client, monkeypatch
):
    monkeypatch.setattr(transaction, "on_commit", lambda send: None)
    assert "<progress" in desk.preview(desk.open("withdraw", event.pk)).text
    job = CorrectionJob.objects.get()
    address = reverse("officer:job", args=[job.pk])
    assert address in desk.open("corrections").text
    assert "<progress" in officer_client.get(address, headers={"HX-Request": "true"}).text
    run_job(job.pk)
    assert officer_client.get(address, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert "Withdraw Spring Open · Awaiting confirmation" in words(desk.open("corrections"))


def test_a_long_preview_is_paged(desk, event, monkeypatch):
    monkeypatch.setattr(job_page, "PAGE_SIZE", 1)
    job = desk.preview(desk.open("withdraw", event.pk)).context["job"]
    for page, player_number in {1: "A", 2: "B"}.items():
        (row,) = desk.open("job", job.pk, page=page).context["listed_rows"]
        assert row["change"].player == player_number


def test_a_sex_is_corrected_everywhere_and_a_title_in_the_ticked_events(desk):
    register("N")
    first = approved(report_of(AMATEUR, "2025-04-02", "N-C:="))
    page = desk.open("correct_facts", "N")
    assert "Choose what to correct" in words(desk.preview(page))
    assert "Tick the events" in words(desk.preview(page, title="六级棋士"))
    done = desk.apply(page, sex="F", title="六级棋士", tournaments=[first.pk])
    assert "Sex → Female; Title → 六级棋士" in words(done)
    assert (player("N").sex, first.results.get(no=1).result.rating) == ("F", 1350)


def test_an_opening_entry_is_corrected_or_taken_off(desk):
    page = desk.open("correct_opening", AMATEUR, "C")
    assert page.context["form"]["rating"].value() == 1500
    refused = desk.preview(page, rating="1650", last_played="2025-03-01")
    assert "cannot be after the opening list" in words(refused)
    assert 'value="1650"' in refused.text
    desk.apply(page, rating="1650")
    assert ratings_on(AMATEUR, APRIL)["C"] == 1650
    desk.apply(page)
    assert "C" not in ratings_on(AMATEUR, APRIL)


def test_two_records_are_compared_merged_and_parted_again(desk):
    page = desk.open("merge", keep="C", drop="A")
    assert "1500 1505 2025-03-02 Spring Open" in words(page)
    desk.apply(page)
    assert ratings_on(AMATEUR, APRIL) == {"B": 1495, "C": 1505}
    assert "Undo the merge" in words(desk.open("history"))
    desk.apply(desk.open("unmerge", "A"))
    assert ratings_on(AMATEUR, APRIL) == AS_ISSUED


def test_a_merge_that_cannot_be_says_why(desk):
    assert "Nobody in the register has the number Z" in words(
        desk.open("merge", keep="A", drop="Z")
    )
    assert "so they are two people" in words(desk.preview(desk.open("merge", keep="A", drop="B")))


def test_an_event_is_found_by_its_name_its_number_or_a_player(desk, event):
    searches = {
        "spring": [event],
        str(event.pk): [event],
        "Player B": [event],
        "Autumn": [],
    }
    for search, found in searches.items():
        assert list(desk.open("corrections", q=search).context["page"]) == found


def test_corrections_stay_within_the_officers_authority(desk, event, other_province_officer_client):
    job = desk.preview(desk.open("withdraw", event.pk)).context["job"]
    pages = [(name, event.pk) for name in ("correct", "replace", "withdraw")]
    pages += [
        ("entry", event.pk, 1),
        ("job", job.pk),
        ("correct_facts", "A"),
        ("correct_opening", AMATEUR, "A"),
    ]
    addresses = [reverse(f"officer:{name}", args=args) for name, *args in pages]
    for address in [*addresses, reverse("officer:merge") + "?keep=C&drop=A"]:
        assert other_province_officer_client.get(address).status_code == 403
    desk.apply(desk.open("merge", keep="C", drop="A"))
    assert "No correction has been made" in words(
        other_province_officer_client.get(reverse("officer:history"))
    )


def test_correcting_a_signed_draughts_result_asks_for_no_new_waiver(desk):
    open_with(DRAUGHTS, "2025-01-01", A=2100, B=2100)
    signed = {"chief_arbiter_signed": True, "pairing_officer_signed": True}
    event = approved(report_of(DRAUGHTS, "2025-03-01", "A-B:1", **signed)).section
    draft = desk.send(desk.open("entry", event.pk, 1), game="0:draw")
    assert {field.value() for field in draft.context["decision_forms"].waivers} == {"archive"}


def test_going_back_from_a_preview_finds_the_form_as_it_was_left(desk, officer_client):
    preview = desk.preview(desk.open("correct_facts", "A"), sex="F")
    address = preview.context["description"].form_url
    form = officer_client.post(address, hidden(preview)).context["form"]
    assert (form["sex"].value(), form["reason"].value()) == ("F", "The scoresheets")
    assert CorrectionJob.objects.count() == 1


def test_a_preview_names_a_player_whose_unfinished_first_rating_changes(desk):
    open_with(DRAUGHTS, "2024-07-01", A=2100, B=2100, C=2100, D=2100)
    register("N")
    event = approved(report_of(DRAUGHTS, "2024-09-01", "N-A:1 N-B:= N-C:0 N-D:1")).section
    issue(DRAUGHTS, "2025-01-01")
    preview = desk.preview(desk.open("withdraw", event.pk))
    assert "Results towards a first rating also change for N" in words(preview)
    assert "N" in preview.context["outcome"].players
