"""A real server and its runners, while long work holds SQLite's lock or is killed."""

import os
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial
from pathlib import Path

import pytest
import requests
from allauth.mfa.totp.internal import auth as totp
from django.conf import settings

from accounts.actors import COMMAND_LINE
from accounts.jobs.starting import HAS_RUNNERS, start_job
from accounts.jobs.store import load_job
from accounts.models import AuditEntry, User
from accounts.tasks import mail_notices
from common.findings import text
from common.tasks.progress import report_progress
from publication.issuing import issue_lists
from ratings.models import Approval
from tests.conftest import PASSWORD, make_user
from tests.office import AMATEUR
from tests.processes import wait_until
from tests.trust.forks import Fork, call
from tests.trust.racers import approving
from tests.trust.season import actor, all_play_all, set_live_from, state
from tests.trust.test_outages import issuing_without_committing
from tests.trust.users import Users, log_in

pytestmark = [pytest.mark.services, pytest.mark.parametrize("offices", ["sqlite"], indirect=True)]

PEOPLE = [f"person{number}" for number in range(20)]
SECRET = "A" * 32


def add_people():
    first = make_user(PEOPLE[0], "arbiter")
    for name in PEOPLE[1:]:  # Hashing a password is slow, so they share one.
        User.objects.create(
            username=name, password=first.password, authority=first.authority, all_systems=True
        )
    totp.TOTP.activate(first, SECRET)


def send_form(browser, address, answers):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(address).text)[1]
    return browser.post(address, answers | {"csrfmiddlewaretoken": token}, timeout=60)


def page_after_logging_in(address, name):
    with requests.Session() as browser:
        browser.trust_env = False
        answers = {"login": name, "password": PASSWORD}
        page = send_form(browser, f"{address}/accounts/login/", answers)
        if name == PEOPLE[0]:
            code = totp.format_hotp_value(totp.hotp_value(SECRET, int(time.time()) // 30))
            page = send_form(browser, page.url, {"code": code})
        return page.status_code, page.url.removeprefix(address)


def count_log_ins():
    mail_notices()
    return User.objects.filter(username__in=PEOPLE, last_login__isnull=False).count()


def count_submissions():
    return AuditEntry.objects.filter(action="submit").count()


def test_people_log_in_during_a_catch_up_and_their_uploads_follow_it(offices, season):
    reports = [
        all_play_all(f"Cup {day}", f"2025-08-{10 + day}", " ".join("ABCDEFGHABC"[day : day + 3]))
        for day in range(8)
    ]
    with offices.office(like=season) as office:
        call(office, set_live_from, None)
        call(office, add_people)
        before = call(office, count_submissions)
        with office.serving() as address, ThreadPoolExecutor(30) as crowd:
            users = Users(address, *call(office, log_in))
            issuing = Fork(office, issuing_without_committing).ready()
            uploads = [crowd.submit(users.submit, report) for report in reports]
            pages = set(crowd.map(page_after_logging_in, [address] * len(PEOPLE), PEOPLE))
            assert pages == {(200, "/desk/arbiter/")}
            assert users.failing_pages() == {}
            assert not any(upload.done() for upload in uploads)
            assert issuing.release().ending().how == "done"
            assert {upload.result()[0] for upload in uploads} == {201}
        assert call(office, count_submissions) == before + len(reports)
        assert call(office, count_log_ins) == len(PEOPLE)


def issuing_until_told():
    """A catch-up that stops after each list that it calculates, until it is told to finish."""

    def pause(_done, _total):
        (settings.HOME / "paused").touch()
        wait_until((settings.HOME / "finish").exists)

    return partial(issue_through_october, pause)


def issue_through_october(progress):
    issue_lists(COMMAND_LINE, AMATEUR, date(2025, 10, 1), progress)


def lists_of_events():
    return dict(Approval.objects.values_list("name", "list_date"))


def test_others_write_while_a_catch_up_calculates_and_it_counts_what_they_approve(offices, season):
    with offices.office(like=season) as office:
        issuing = Fork(office, issuing_until_told).ready().release()
        wait_until((office.home / "paused").exists)
        assert Fork(office, approving, "July").ready().release().ending().how == "done"
        (office.home / "finish").touch()
        assert issuing.ending().how == "done"
        assert call(office, lists_of_events)["July"] == date(2025, 8, 1)
        assert call(office, state)["log"]["issue-list"] == 4  # `state` also verifies.


def work_until_told(_actor):
    """Gives its process as its progress."""
    report_progress(os.getpid(), os.getpid())
    wait_until((settings.HOME / "finish").exists)
    return text("Under way")


def short_work(_actor):
    return os.getpriority(os.PRIO_PROCESS, 0)


def started(work, safe_to_repeat=False):
    os.environ[HAS_RUNNERS] = "true"
    title = text("Under way")
    return start_job(actor("officer"), work, title=title, safe_to_repeat=safe_to_repeat).id


def result_of(job_id):
    return load_job(job_id).result()


@pytest.mark.parametrize(("safe_to_repeat", "ending"), [(True, "done"), (False, "failed")])
def test_a_long_job_holds_up_no_other_and_is_not_lost_with_its_runner(
    offices, season, safe_to_repeat, ending
):
    with offices.office(like=season) as office, office.serving():
        long = call(office, started, work_until_told, safe_to_repeat)
        runner = wait_until(lambda: call(office, load_job, long).done)
        short = call(office, started, short_work)
        niceness = wait_until(lambda: call(office, result_of, short))
        assert niceness > os.getpriority(os.PRIO_PROCESS, 0)
        os.kill(runner, signal.SIGKILL)
        wait_until(lambda: not Path(f"/proc/{runner}").exists())
        (office.home / "finish").touch()
        wait_until(lambda: call(office, load_job, long).is_finished)
        assert call(office, load_job, long).state == ending
