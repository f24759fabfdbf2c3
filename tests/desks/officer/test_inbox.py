from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.actors import COMMAND_LINE
from desks.officer.inbox.folders import MOST_SHOWN
from players.register import edit_player, set_consent
from publication.issuing import hold_list, set_live
from publication.queries import send_query
from ratings.systems import Calendar
from tests.desks.officer.pages import clean_report, send, words
from tests.office import (
    AMATEUR,
    LOCAL,
    approved,
    day,
    issue,
    open_with,
    player,
    register,
    report_of,
)
from tournaments.report import Report
from tournaments.submissions.announcing import announce
from tournaments.submissions.submitting import return_submission

INBOX = "/desk/officer/"


def folder_items(client, slug):
    summaries = client.get(INBOX).context["summaries"]
    return next(summary.items for summary in summaries if summary.folder.slug == slug)


def test_a_new_office_is_led_to_its_first_steps_until_it_has_a_list(officer_client):
    assert "First steps" in words(officer_client.get(INBOX))
    open_with(AMATEUR, "2025-02-01", A=1500)
    page = words(officer_client.get(INBOX))
    assert "First steps" not in page
    assert "is not live" in page


def test_a_report_reaches_only_the_officers_of_its_authority_and_system(
    arbiter_actor,
    officer_client,
    county_officer_client,
    other_province_officer_client,
    other_system_officer_client,
):
    register("A B C D")
    event = clean_report(arbiter_actor, "2025-03-01").section
    assert folder_items(officer_client, "awaiting") == [event]
    for client in (
        county_officer_client,
        other_province_officer_client,
        other_system_officer_client,
    ):
        assert folder_items(client, "awaiting") == []
        assert client.get(reverse("officer:review", args=[event.pk])).status_code == 403


def test_an_arbiter_has_no_inbox(arbiter_client):
    assert arbiter_client.get(INBOX).status_code == 403


def test_a_returned_report_moves_to_its_own_folder(arbiter_actor, officer_actor, officer_client):
    register("A B C D")
    submission = clean_report(arbiter_actor, "2025-03-01")
    return_submission(officer_actor, submission, "Round 2 is missing")
    assert folder_items(officer_client, "awaiting") == []
    assert folder_items(officer_client, "returned") == [submission.section]


def test_an_announced_event_is_overdue_from_the_eleventh_day(
    arbiter_actor, officer_client, officer, set_today
):
    set_today("2025-02-20")
    for system in (AMATEUR, LOCAL):
        dates = {"start": day("2025-03-01"), "end": day("2025-03-02")}
        announce(
            arbiter_actor,
            Report(system=system, name=system, format="swiss", level="city", **dates),
            20,
        )
    for today, expected in (("2025-03-12", []), ("2025-03-13", [AMATEUR])):
        set_today(today)
        officer_client.force_login(officer)
        assert [event.name for event in folder_items(officer_client, "overdue")] == expected


def test_a_fee_is_listed_until_it_is_recorded_and_never_for_a_free_event(
    arbiter_actor, officer_client
):
    register("A B C D")
    clean_report(arbiter_actor, "2025-03-01")
    event = clean_report(arbiter_actor, "2025-04-01", "A-C:1", entry_fees=1000).section
    assert folder_items(officer_client, "unpaid") == [event]
    officer_client.post(reverse("officer:fee", args=[event.pk]))
    assert folder_items(officer_client, "unpaid") == []


def test_a_referral_stays_until_the_player_has_a_national_rating(
    officer_client, other_province_officer_client
):
    register("A B", home="广东")
    open_with(LOCAL, "2024-01-01", A=1999, B=2000)
    approved(report_of(LOCAL, "2024-03-01", "A-B:1", level="province"))
    issue(LOCAL, "2025-01-01")
    assert [entry.player.number for entry in folder_items(officer_client, "referrals")] == ["A"]
    assert folder_items(other_province_officer_client, "referrals") == []
    edit_player(COMMAND_LINE, "A", national_rating=2010)
    assert folder_items(officer_client, "referrals") == []


def test_a_list_that_is_overdue_raises_an_alert(officer_client):
    open_with(AMATEUR, "2025-02-01", A=1500)
    set_live(COMMAND_LINE, AMATEUR, Calendar(AMATEUR).due())
    hold_list(COMMAND_LINE, AMATEUR, "An appeal")
    assert "the list of 1 Apr 2025 is overdue. An officer is holding it." in words(
        officer_client.get(INBOX)
    )


def test_the_count_of_masked_names_follows_consent(officer_client):
    register("A B")
    assert "2 names are masked" in words(officer_client.get(reverse("officer:masked")))
    set_consent(COMMAND_LINE, ["A"], "yes")
    assert "1 name is masked" in words(officer_client.get(reverse("officer:masked")))


def test_an_answered_query_leaves_the_inbox(officer_client, other_province_officer_client):
    register("A", home="广东")
    query = send_query(player("A"), "Round 3 was a draw")
    address = reverse("officer:query", args=[query.pk])
    assert folder_items(officer_client, "queries") == [query]
    assert other_province_officer_client.get(address).status_code == 403
    lacking = send(officer_client, officer_client.get(address), answer="The scoresheet says so.")
    assert "The scoresheet says so." in words(lacking)
    send(officer_client, lacking, outcome="stands", answer="The scoresheet says so.")
    query.refresh_from_db()
    assert (query.answer, folder_items(officer_client, "queries")) == (
        "The scoresheet says so.",
        [],
    )


def test_a_long_folder_is_cut_short_and_costs_no_more_queries(officer_client):
    register("A")

    def queries_with(more):
        for _ in range(more):
            send_query(player("A"), "Please check")
        with CaptureQueriesContext(connection) as made:
            assert len(folder_items(officer_client, "queries")) == MOST_SHOWN
        return len(made)

    assert queries_with(MOST_SHOWN + 1) == queries_with(60)
    assert "50+" in words(officer_client.get(INBOX))
    last_page = officer_client.get(reverse("officer:folder", args=["queries"]), {"page": 2})
    assert len(last_page.context["page"]) == MOST_SHOWN + 61 - 50
