"""Every change of consent can be traced to who, when and how."""

from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from accounts.actors import COMMAND_LINE
from accounts.audit import record, search_log
from accounts.models import AuditEntry
from common.findings import text
from players.models import Change
from players.register import edit_player, set_consent
from publication.corrections.applying import preview_correction
from publication.corrections.requests import Merge, Unmerge
from tests.desks.officer.pages import send, words
from tests.guards import guards_lifted
from tests.office import correct, player, register
from tests.players.helpers import load

pytestmark = pytest.mark.django_db
PAST = import_module("publication.migrations.0003_past_consent_changes")


@pytest.fixture(autouse=True)
def players():
    register("P1 P10", home="广东/深圳/南山")
    register("Z1", home="浙江")


def trail(actor, search, action="consent"):
    entries = search_log(actor, search).filter(action=action)
    return [(str(entry.summary_text), entry.details["how"]) for entry in entries][::-1]


def change_in_every_way(actor):
    set_consent(actor, ["P1", "P10", "Z1"], "yes")
    edit_player(actor, "P1", consent="no")
    load("id,name,consent\nP1,Player P1,yes\nZ1,Player Z1,no", actor)


P1_TRAIL = [
    ("Consent given: 2 players", "consent-page"),
    ("Consent withdrawn: P1", "record"),
    ("Consent given: P1", "import"),
]


@pytest.mark.parametrize("search", ["P1", "player:P1"])
def test_the_players_own_officer_finds_each_change(officer_actor, county_officer_actor, search):
    change_in_every_way(officer_actor)
    assert trail(county_officer_actor, search) == P1_TRAIL
    assert {each.user for each in AuditEntry.objects.filter(action="consent")} == {
        officer_actor.user
    }
    assert trail(county_officer_actor, "Z1") == []


def test_the_consent_that_a_record_begins_with_is_logged():
    load("id,name,sex,consent\n甲1,王伟,M,yes\n甲2,李娜,F,yes")
    register("N1", consent="no")
    assert trail(COMMAND_LINE, "甲2") == [("Consent given: 2 players", "import")]
    assert trail(COMMAND_LINE, "N1") == [("Consent refused: N1", "registration")]


def test_an_upgrade_logs_the_changes_in_the_records_histories(officer_actor, county_officer_actor):
    change_in_every_way(officer_actor)
    with guards_lifted():  # An edit and an import wrote no entry of this kind.
        AuditEntry.objects.filter(details__how__in=["record", "import"]).delete()
    PAST.log_past_changes(apps, None)
    assert trail(county_officer_actor, "P1", action="past-consent") == P1_TRAIL


def test_the_page_is_in_words(officer_client):
    old_summary = text("Consent recorded for players: %(count)s", count=1)
    record(COMMAND_LINE, "consent", old_summary, players=["P1"], consent="no")
    load("id,name,consent\nP1,Player P1,yes")
    page = words(officer_client.get("/desk/audit/"))
    for expected in ("Consent refused: P1", "How By an import", "Renaming allowed: No"):
        assert expected in page
    assert not set("[]{}") & set(page)


def merge(drop):
    return Unmerge(correct(Merge("P1", drop)).correction.pk)


@pytest.mark.parametrize("own", ["yes", "", "no"])
def test_undoing_a_merge_gives_back_the_kept_records_own_consent(own):
    set_consent(COMMAND_LINE, ["P1"], own)
    set_consent(COMMAND_LINE, ["P10"], "no")
    undo = merge("P10")
    assert player("P1").consent == "no"
    correct(undo)
    assert (player("P1").consent, player("P10").consent) == (own, "no")


@pytest.mark.parametrize("since", ["yes", "no"])
def test_what_was_recorded_since_a_merge_stands(since):
    set_consent(COMMAND_LINE, ["P10"], "no")
    undo = merge("P10")
    set_consent(COMMAND_LINE, ["P1"], since)
    assert preview_correction(COMMAND_LINE, undo).consents == []
    correct(undo)
    assert player("P1").consent == since


def test_a_refusal_stays_while_any_merged_record_refuses():
    set_consent(COMMAND_LINE, ["P10", "Z1"], "no")
    first, second = merge("P10"), merge("Z1")
    correct(first)
    assert player("P1").consent == "no"
    correct(second)
    assert player("P1").consent == ""


def test_a_merge_from_before_the_upgrade_is_undone_likewise():
    set_consent(COMMAND_LINE, ["P1"], "yes")
    set_consent(COMMAND_LINE, ["P10"], "no")
    undo = merge("P10")
    Change.objects.update(by_merge=False)
    PAST.mark_merged_refusals(apps, None)
    correct(undo)
    assert player("P1").consent == "yes"


@pytest.mark.django_db(transaction=True)
def test_both_previews_show_the_consent(officer_client):
    set_consent(COMMAND_LINE, ["P1"], "yes")
    set_consent(COMMAND_LINE, ["P10"], "no")
    changes_by_page = {
        reverse("officer:merge", query={"keep": "P1", "drop": "P10"}): "“Given” to “Refused”",
        reverse("officer:unmerge", args=["P10"]): "“Refused” to “Given”",
    }
    for address, change in changes_by_page.items():
        form = officer_client.get(address)
        preview = send(officer_client, form, reason="checked", preview="1")
        assert f"The consent of P1 changes from {change}" in words(preview)
        send(officer_client, preview)
    assert player("P1").consent == "yes"
