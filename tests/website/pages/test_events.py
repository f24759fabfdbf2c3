import pytest
from msgspec.structs import replace

from accounts.actors import COMMAND_LINE
from tests.office import AMATEUR, DRAUGHTS, LOCAL, approved, open_with, report_of
from tests.website.pages.federation import SCHOOL, TODAY, announced
from tournaments.report import Reading, ReportEntrant, ReportGame
from tournaments.submissions.drafts import start_draft
from website.events.public_event import find_events, public_event, public_events
from website.events.results import EventResults


def names(**filters):
    return [event.name for event in public_events(find_events(**filters))]


def test_each_event_says_where_it_stands(read, events):
    sentences = {
        events.announced: "The arbiter's report is due by 15 Apr 2026.",
        events.overdue: "The report was due by 25 Feb 2026 and has not come.",
        events.received: "The report came on 10 Mar 2026, and awaits",
        events.returned: "has asked the arbiter to change the report.",
        events.pending: "Its changes take effect on the list of 1 Apr 2026.",
        events.listed: "It is counted on the list of 1 Dec 2025.",
    }
    for pk, sentence in sentences.items():
        assert sentence in read(f"/tournaments/{pk}/")


def test_events_are_filtered_by_stage_system_and_name(read, events):
    assert (names(stage="overdue"), names(stage="announced")) == (["Lantern Open"], ["April Open"])
    assert names(stage="rated", system=AMATEUR) == ["Spring Open", "Autumn Open"]
    assert "Autumn Open" in read("/tournaments/", q="autumn")
    assert "No event was found." in read("/tournaments/", stage="draft")


@pytest.mark.parametrize(
    ("today", "stage"), [("2026-01-12", "announced"), ("2026-01-13", "overdue")]
)
def test_a_report_is_overdue_after_the_tenth_day_unless_the_system_has_no_deadline(
    db, set_today, today, stage
):
    set_today(today)
    amateur, local = announced(AMATEUR, "2026-01-01"), announced(LOCAL, "2026-01-01", level="city")
    assert (public_event(amateur).stage, public_event(local).stage) == (stage, "announced")
    assert amateur in find_events(stage=stage).values_list("pk", flat=True)


def test_a_draft_is_not_public(client, db):
    open_with(AMATEUR, "2025-02-01", A=1500, B=1500)
    draft = start_draft(COMMAND_LINE, Reading(report_of(AMATEUR, "2025-03-01", "A-B:1")))
    assert names() == []
    assert client.get(f"/tournaments/{draft.section_id}/").status_code == 404


def test_a_schools_own_event_is_neither_named_nor_found_by_name(events):
    by_the_school = announced(
        LOCAL, "2026-05-01", level="unit", name="五月杯", authority=f"广东/深圳/南山/{SCHOOL}"
    )
    under_a_county = announced(
        LOCAL, "2026-05-02", level="unit", name="南外五月杯", authority="广东/深圳/南山"
    )
    harmless = announced(LOCAL, "2026-06-01", level="county", name="六月杯")
    assert public_event(under_a_county).name == f"School or club event no. {under_a_county}"
    assert public_event(events.school).name == f"School or club event no. {events.school}"
    assert (public_event(by_the_school).name_withheld, public_event(by_the_school).region) == (
        True,
        "广东/深圳/南山",
    )
    assert not public_event(harmless).name_withheld
    assert (names(name="育才"), names(name="月杯")) == ([], ["六月杯"])


def test_a_rated_event_shows_its_changes_crosstable_and_each_working(read, events):
    page = read(f"/tournaments/{events.listed}/")
    assert "王小明 1600 2 1500 2 1.28 +7.2" in page
    assert "1 王小明 1600 2 2w1 3b1" in page
    assert "10 × (2 − 1.28) = +7.2" in read(f"/tournaments/{events.listed}/1/")


def test_an_opponent_in_a_working_leads_to_their_own(client, events):
    assert (
        f'href="/tournaments/{events.listed}/3/"'
        in client.get(f"/tournaments/{events.listed}/1/").text
    )


def test_a_withheld_working_gives_the_games_and_no_rating(read, events):
    assert "2 results are not shown" in read(f"/tournaments/{events.local}/")
    page = read(f"/tournaments/{events.local}/1/")
    assert "has yet to sign off" in page
    assert "1 王小明 – 1" in page


def test_only_an_entrant_of_a_rated_event_has_a_working(client, events):
    for tail in (f"{events.received}/1", f"{events.listed}/9", f"{'9' * 30}/1"):
        assert client.get(f"/tournaments/{tail}/").status_code == 404


def test_a_guest_who_may_be_a_child_is_masked(db, set_today):
    set_today(TODAY)
    open_with(DRAUGHTS, "2026-01-01", A=2200, B=2200)
    report = report_of(DRAUGHTS, "2026-02-01", "A-B:1")
    guests = [
        ReportEntrant(no=3, name="Jan Visser", sex="M", guest=True, birth_date="1980"),
        ReportEntrant(no=4, name="Piet Smit", sex="M", guest=True),
    ]
    games = [*report.games, ReportGame(round=1, white=3, black=4, outcome="draw")]
    approval = approved(replace(report, players=report.players + guests, games=games))
    assert [each.name for each in EventResults(approval.pk).entrants({3, 4})] == [
        "Jan Visser",
        "P.",
    ]
