"""The pages that report on a real worker, served by another process, on PostgreSQL."""

import re
from contextlib import closing

import psycopg
import pytest
import requests

from common.tasks.app import PERIODIC_TASKS, app
from publication.models import Erratum
from tests.processes import wait_until
from tests.trust.forks import call
from tests.trust.season import set_live_from
from tests.trust.test_outages import MARCH, on_postgresql, worker_in
from tests.trust.users import Users, log_in

pytestmark = [pytest.mark.services, on_postgresql]

STATUS_ROW = re.compile(
    r'<strong>([^<]*)</strong><small>[^<]*</small></div>\s*<span class="([^"]*)'
)
NOTICES = "Receipts, reminders and other notices"
TASKS = {task.title for task in PERIODIC_TASKS.values()}


def send_every_periodic_task():
    for name in PERIODIC_TASKS:
        app.send_task(name)


def rows_marked(users, badge):
    rows = STATUS_ROW.findall(users.read("/desk/status/"))
    return {title for title, classes in rows if badge in classes.split()} - {"Disk"}


def poll(users, page):
    """As htmx does each second."""
    with requests.Session() as session:
        session.trust_env = False
        headers = users.officer | {"HX-Request": "true"}
        return session.get(users.address + page, headers=headers, timeout=30)


def test_the_status_page_follows_the_worker_its_mail_and_redis(offices, season, redis, mail):
    with offices.office(like=season, REDIS_URL=redis.url, EMAIL_URL=mail.url) as office:
        call(office, set_live_from, None)
        with office.serving() as address:
            users = Users(address, *call(office, log_in))
            call(office, send_every_periodic_task)
            assert rows_marked(users, "error") >= {"Background worker", "Last backup", *TASKS}
            with worker_in(office):
                everything = {"Background worker", "Mail", NOTICES, "Last backup", *TASKS}
                wait_until(lambda: rows_marked(users, "success") == everything)
                page = users.read("/desk/status/")
                assert "PostgreSQL" in page and "Workers answering: 1" in page
                assert "nightly-" in page
            sent = {(each["To"], each["Subject"]) for each in mail.messages}
            assert ("arbiter@example.org", "Received: July") in sent
            assert rows_marked(users, "error") == {"Background worker"}
            mail.stop()
            redis.stop()
            assert rows_marked(users, "error") == {"Background worker", "Mail"}
            assert "Redis cannot be reached" in users.read("/desk/status/")


def test_a_corrections_page_follows_the_worker_from_the_queue_to_the_errata(offices, season, redis):
    with offices.office(like=season, REDIS_URL=redis.url) as office, office.serving() as address:
        users = Users(address, *call(office, log_in))
        job, page = users.fill_in(
            f"/desk/officer/corrections/events/{MARCH}/withdraw/",
            {"preview": "", "reason": "wrong"},
        )
        assert "<progress aria-label" in page and 'name="seen"' not in page
        with worker_in(office):
            wait_until(lambda: "Preview: nothing has changed yet" in users.read(job))
            with closing(psycopg.connect(office.environment["DATABASE_URL"])) as connection:
                # Holds the worker part of the way through, with nothing committed.
                connection.execute(f"LOCK TABLE {Erratum._meta.db_table} IN EXCLUSIVE MODE")
                users.fill_in(job, {})
                wait_until(lambda: re.search(r"Step [1-3] of 3", users.read(job)))
                polled = poll(users, job)
                assert "<progress value" in polled.text and "HX-Refresh" not in polled.headers
            wait_until(lambda: poll(users, job).headers.get("HX-Refresh") == "true")
        page = users.read(job)
        assert "The correction is made" in page and "<progress" not in page
        errata = re.findall(r'href="([^"]*)">\s*See the erratum', page)
        assert len(errata) == 2
        for erratum in errata:
            assert "March" in users.read(erratum)
