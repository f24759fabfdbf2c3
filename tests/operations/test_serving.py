import os
import re
import socket
import subprocess
import sys

import pytest

from common.tasks.app import PERIODIC_TASKS
from tests.processes import ADD_OLD_USER, MANAGE, fetch, free_port, wait_until

REDIS = os.environ.get("TEST_REDIS_URL")
START_A_JOB = """
from accounts.actors import Actor
from accounts.jobs.starting import start_job
from common.findings import text
from players.matching.duplicates import scan_register
user = User.objects.create(username="a", role="officer", authority=Authority.objects.get(path=""))
print(start_job(Actor.of(user), scan_register, title=text("Under way")).state)
"""
SHOW_THE_JOB = """
from accounts.actors import Actor
from accounts.jobs.starting import find_job
from players.matching.duplicates import scan_register
print(find_job(Actor.of(User.objects.get()), scan_register).state)
"""


def tasks_that_ran(office):
    return {path.stem for path in office.home.glob("heartbeats/*.succeeded")}


def test_a_new_office_serves_styled_pages_keeps_the_schedule_and_leads_to_its_first_officer(
    new_office,
):
    office = new_office()
    with office.serving() as address:
        pattern = rf"{address}/desk/join/\S+"
        link = wait_until(lambda: re.search(pattern, office.log.read_text("utf-8")))[0]
        assert "Create the national officer" in fetch(link)[1]
        assert fetch(f"{address}/static/css/base.css")[0] == 200
        wait_until(lambda: tasks_that_ran(office) == set(PERIODIC_TASKS))
        assert "--port" in new_office().refusal("serve", "--port", address.rpartition(":")[2])
    assert fetch(f"{address}/healthz")[0] is None
    assert "Traceback" not in office.log.read_text("utf-8")


def test_a_link_works_as_soon_as_it_is_printed(new_office):
    command = [sys.executable, MANAGE, "serve", "--port", str(free_port()), "--processes", "1"]
    environment = new_office().environment
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert fetch(server.stdout.readline().strip())[0] == 200
        finally:
            server.terminate()


def test_an_office_is_backed_up_before_it_is_migrated(new_office):
    office, spare = new_office(), new_office()
    office.run("migrate", "accounts", "0002")
    office.python(ADD_OLD_USER)
    with office.serving():
        (backup,) = office.home.glob("backups/before-migrating-*.zip")
    spare.run("restore", backup)
    assert spare.python("print(User.objects.get())") == "陈静"


def test_a_server_that_is_killed_gives_up_its_port(new_office):
    port = free_port()
    with new_office().running(MANAGE, "serve", "--port", port, "--processes", 1) as server:
        wait_until(lambda: fetch(f"http://127.0.0.1:{port}/healthz")[0] == 200)
        server.kill()
        assert wait_until(lambda: fetch(f"http://127.0.0.1:{port}/healthz")[0] is None)


def test_without_redis_pages_are_served_and_a_runner_takes_a_queued_job(new_office):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        office = new_office(REDIS_URL=f"redis://127.0.0.1:{closed.getsockname()[1]}/0")
        office.run("migrate")
        assert office.python(START_A_JOB) == "waiting"
        with office.serving() as address:
            assert [
                fetch(address + page)[0] for page in ("/", "/players/?q=a", "/accounts/login/")
            ] == [200] * 3
            wait_until(lambda: office.python(SHOW_THE_JOB) == "done")


@pytest.mark.services
@pytest.mark.skipif(not REDIS, reason="TEST_REDIS_URL is not set")
def test_a_real_worker_runs_every_periodic_task_and_issues_the_lists_that_are_due(
    backup, new_office
):
    office = new_office(REDIS_URL=REDIS)
    office.run("restore", backup)
    office.python("System.objects.filter(code='chess-amateur').update(live_from='2025-06-01')")
    asked = ["export_list", "--system", "chess-amateur", "--date", "2025-06-01"]
    office.python(
        "from common.tasks.app import *; [app.send_task(name) for name in app.conf.beat_schedule]"
    )
    office.refusal(*asked)
    with office.celery("worker", "--concurrency", 1):
        wait_until(lambda: tasks_that_ran(office) == set(PERIODIC_TASKS))
        assert (
            office.python("from operations.status import check_worker; print(check_worker().ok)")
            == "True"
        )
    assert "007" in office.run(*asked)


def test_the_workers_do_not_run_code_from_the_current_folder(new_office, tmp_path, monkeypatch):
    clone = tmp_path / "clone"
    (clone / "ratings_office").mkdir(parents=True)
    (clone / "ratings_office" / "__init__.py").touch()
    # The server has not imported this one by the time that it starts its workers.
    (clone / "whitenoise.py").write_text("raise SystemExit('the other clone ran')")
    monkeypatch.chdir(clone)
    office = new_office()
    with office.serving() as address:
        assert fetch(f"{address}/accounts/login/")[0] == 200
    assert "the other clone ran" not in office.log.read_text("utf-8")
