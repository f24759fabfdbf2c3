"""Reminding arbiters, finding answered queries, and reading what a correction changed."""

import pytest
from django.urls import reverse

from accounts.models import AuditEntry, Notice
from publication.queries import answer_query, send_query
from tests.desks.officer.pages import send, words
from tests.office import AMATEUR, approved, open_with
from tests.office import report_of as short_report
from tests.tournaments.events import NAMES, numbered, register, report_of, submitted
from tournaments.submissions.announcing import announce
from tournaments.submissions.submitting import return_submission


def reminders():
    return [str(each.body_text) for each in Notice.objects.filter(key__startswith="reminder")]


@pytest.fixture
def waiting(arbiter_actor):
    register(*NAMES[:4])
    return submitted(arbiter_actor, report_of(numbered()))


def test_an_overdue_arbiter_is_reminded_once_a_day(arbiter_actor, officer_client, set_today):
    set_today("2025-03-20")
    address = reverse("officer:remind", args=[announce(arbiter_actor, report_of([]), 20).pk])
    assert address in officer_client.get("/desk/officer/inbox/overdue/").text
    for _click in range(2):
        assert "has been reminded today" in officer_client.post(address, follow=True).text
    (reminder,) = reminders()
    assert "It was due on 2025-03-12" in reminder
    assert AuditEntry.objects.filter(action="remind").count() == 1
    set_today("2025-03-21")
    officer_client.post(address)
    assert len(reminders()) == 2


def test_a_reminder_repeats_the_officers_comment(officer_actor, officer_client, waiting):
    address = reverse("officer:remind", args=[waiting.section_id])
    assert "neither overdue nor returned" in officer_client.post(address, follow=True).text
    return_submission(officer_actor, waiting, "Round 2")
    assert address in officer_client.get("/desk/officer/inbox/returned/").text
    officer_client.post(address)
    assert reminders() == ["The rating officer asks for a change: Round 2"]


def test_answered_queries_are_listed(officer_actor, officer_client):
    (player,) = register(NAMES[0])
    send_query(player, "Still open")
    answer_query(officer_actor, send_query(player, "Settled"), "corrected", "Done")
    address = reverse("officer:answered_queries")
    assert address in officer_client.get("/desk/officer/").text
    page = words(officer_client.get(address))
    assert "Settled" in page
    assert "Still open" not in page


def test_a_corrections_preview_and_history_name_the_game(officer_client, set_today):
    set_today("2025-04-10")
    open_with(AMATEUR, "2025-02-01", A=1500, B=1500)
    event = approved(short_report(AMATEUR, "2025-03-01", "B-A:1")).section
    entry = officer_client.get(reverse("officer:entry", args=[event.pk, 1]))
    draft = send(officer_client, entry, game="0:black")
    preview = send(officer_client, draft, preview="", reason="Sheets", reason_waive="archive")
    assert "Player B – Player A 1–0 0–1" in words(preview)
    send(officer_client, preview)
    history = officer_client.get(reverse("officer:history"))
    assert "Player B – Player A · 1–0 → 0–1" in words(history)
