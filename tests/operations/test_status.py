import socket
from datetime import timedelta

import pytest
import time_machine
from django.core.management import CommandError
from django.utils import timezone

from accounts.tasks import mail_notices
from common.tasks.app import app
from common.tasks.heartbeats import note_run
from operations.tasks import keep_house
from tests.office import run


def troubles(client):
    groups = client.get("/desk/status/").context["groups"].values()
    return {check.title for checks in groups for check in checks if not check.ok}


def test_the_page_follows_the_schedule_and_the_last_backup(officer_client, set_today):
    watched = {"Last backup", "Mailing notices", "Nightly backup and tidying"}
    assert watched <= troubles(officer_client)
    mail_notices.delay()
    keep_house.delay()
    assert not watched & troubles(officer_client)
    set_today(timezone.localdate() + timedelta(days=3))
    assert watched <= troubles(officer_client)


def test_a_backup_made_by_command_counts_as_the_last_one(
    transactional_db, officer_client, tmp_path
):
    with pytest.raises(CommandError):
        run("backup", tmp_path / "no such folder" / "office.zip")
    assert "Last backup" in troubles(officer_client)
    run("backup", tmp_path / "office.zip")
    assert "Last backup" not in troubles(officer_client)
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        assert "Last backup" in troubles(officer_client)


def test_a_task_that_failed_needs_attention(officer_client):
    note_run("accounts.tasks.mail_notices", succeeded=False)
    assert "Failed at" in officer_client.get("/desk/status/").text


def test_redis_being_away_is_shown(officer_client, settings, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        settings.REDIS_URL = f"redis://127.0.0.1:{closed.getsockname()[1]}/0"
        monkeypatch.setitem(app.conf, "broker_write_url", settings.REDIS_URL)
        assert "Redis cannot be reached" in officer_client.get("/desk/status/").text


def test_it_is_for_the_national_office(county_officer_client, arbiter_client):
    assert {
        client.get("/desk/status/").status_code
        for client in (county_officer_client, arbiter_client)
    } == {403}
