"""Sending a query, following it and answering it."""

import pytest
from django.core.exceptions import PermissionDenied

from common.findings import Refusal
from publication.models import Query
from publication.queries import answer_query, open_queries, send_query
from tests.office import AMATEUR, register


@pytest.fixture
def query(db):
    (player,) = register("A", home="广东/深圳/南山")
    return send_query(player, "Round 3 was a win.", system=AMATEUR, contact="13800000000")


def test_a_query_reaches_the_officer_and_its_sender_reads_the_answer(
    client, read, events, officer_actor
):
    sent = client.post(
        "/players/K7/query/",
        {"about": events.listed, "message": "Round 3?", "contact": "13800000000"},
    )
    (query,) = open_queries(officer_actor)
    assert (query.section_id, query.system, query.contact) == (
        events.listed,
        AMATEUR,
        "13800000000",
    )
    waiting = read(sent["Location"])
    assert f"Reference {query.reference}" in waiting
    assert "欧** (K7)" in waiting
    assert "13800000000" not in waiting

    answer_query(officer_actor, query, "stands", "The scoresheet says a draw.")
    assert "The record stands The scoresheet says a draw." in read(sent["Location"])
    assert (Query.objects.get().contact, open_queries(officer_actor).count()) == ("", 0)


def test_a_query_can_only_be_about_the_players_own_events(client, events):
    reply = client.post("/players/D/query/", {"about": events.listed, "message": "Round 3?"})
    assert (list(reply.context["form"].errors), Query.objects.count()) == (["about"], 0)


def test_the_sixth_query_about_a_player_is_refused_and_keeps_its_text(client, query, set_today):
    set_today("2026-03-10")
    replies = [
        client.post("/players/A/query/", {"message": f"Doubt {number}"}) for number in range(6)
    ]
    assert [reply.status_code for reply in replies] == [302] * 5 + [429]
    assert "Doubt 5" in replies[-1].text


def test_a_reference_is_found_however_it_is_typed(client, query):
    typed = query.reference.lower().replace("-", " ")
    reply = client.get("/queries/", {"reference": typed})
    assert reply["Location"] == f"/queries/{query.reference}/"
    assert client.get("/queries/", {"reference": "2222-2222-2222"}).status_code == 404
    assert "no-store" in client.get(f"/queries/{query.reference}/")["Cache-Control"]


@pytest.mark.parametrize(
    "outsider", ["arbiter_actor", "other_province_officer_actor", "other_system_officer_actor"]
)
def test_only_the_officers_concerned_see_and_answer_a_query(
    request, query, county_officer_actor, outsider
):
    actor = request.getfixturevalue(outsider)
    assert (list(open_queries(actor)), list(open_queries(county_officer_actor))) == ([], [query])
    with pytest.raises(PermissionDenied):
        answer_query(actor, query, "stands", "No.")


def test_a_query_is_answered_once_and_not_with_nothing(query, officer_actor):
    with pytest.raises(Refusal, match="write an answer"):
        answer_query(officer_actor, query, "stands", " ")
    answer_query(officer_actor, query, "corrected", "Fixed.")
    with pytest.raises(Refusal, match="already"):
        answer_query(officer_actor, query, "stands", "No.")


def test_a_school_at_one_address_may_ask_about_many_players(client, db, set_today, monkeypatch):
    set_today("2026-03-10")
    monkeypatch.setattr("website.queries.QUERIES_AN_HOUR", 40)
    numbers = [f"S{number}" for number in range(41)]
    for number in numbers:
        register(number)
    replies = [client.post(f"/players/{number}/query/", {"message": "Why?"}) for number in numbers]
    assert [reply.status_code for reply in replies] == [302] * 40 + [429]
