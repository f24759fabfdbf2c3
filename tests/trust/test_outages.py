"""Real servers and workers, while what they depend on is stopped or busy."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from datetime import timedelta

import psycopg
import pytest
from django.db import transaction
from django.utils import timezone

from publication.corrections.jobs import STRANDED_AFTER, queue_work
from publication.models import CorrectionJob
from publication.tasks import do_what_is_due
from tests.office import AMATEUR, issue
from tests.processes import fetch, wait_until
from tests.trust.forks import Fork, call
from tests.trust.racers import confirm_withdrawal
from tests.trust.season import all_play_all, set_live_from, state
from tests.trust.users import Users, log_in

pytestmark = pytest.mark.services
on_postgresql = pytest.mark.parametrize("offices", ["postgresql"], indirect=True)

AUGUST = all_play_all("August", "2025-08-02", "A B G H")
NEXT_LIST = "/lists/chess-amateur/2025-08-01/"
MARCH, APRIL = 1, 2  # The season's first events.


def send_the_schedule(times=1):
    """As beat does each minute."""
    for _ in range(times):
        do_what_is_due.delay()


def send_the_withdrawal():
    CorrectionJob.objects.update(queued_at=timezone.now() - STRANDED_AFTER - timedelta(seconds=1))
    queue_work(CorrectionJob.objects.get())


def worker_in(office, name="worker"):
    return office.celery("worker", "--concurrency", 1, "--hostname", name, "--without-mingle")


@contextmanager
def lock_held(office, table, waiters):
    """Gives a function that waits until so many transactions are held up by the lock."""
    with closing(psycopg.connect(office.environment["DATABASE_URL"])) as connection:
        connection.execute(f"SELECT 1 FROM {table} FOR UPDATE")
        held_up = "SELECT 1 FROM pg_locks WHERE NOT granted"
        yield lambda: wait_until(lambda: connection.execute(held_up).rowcount >= waiters)


def issuing_without_committing():
    commit = ExitStack()
    commit.enter_context(transaction.atomic())
    issue(AMATEUR, "2025-08-01")
    return commit.close


def test_public_pages_answer_with_the_old_list_while_the_next_is_being_issued(offices, season):
    with offices.office(like=season) as office:
        call(office, set_live_from, None)
        with office.serving() as address:
            issuing = Fork(office, issuing_without_committing).ready()
            assert Users(address, "", "").failing_pages() == {}
            assert fetch(address + NEXT_LIST)[0] == 404
            assert "2025-08-01" not in fetch(f"{address}/api/v1/lists/chess-amateur/latest")[1]
            assert issuing.release().ending().how == "done"
            assert fetch(address + NEXT_LIST)[0] == 200
            assert "2025-08-01" in fetch(f"{address}/api/v1/lists/chess-amateur/latest")[1]


@on_postgresql
def test_without_redis_the_office_goes_on_and_its_lost_messages_are_made_up_for(
    offices, season, redis
):
    with offices.office(like=season) as start:
        call(start, confirm_withdrawal)
        call(start, set_live_from, None)
        with (
            offices.office(like=start, REDIS_URL=redis.url) as office,
            office.serving() as address,
        ):
            users = Users(address, *call(office, log_in))
            call(office, send_the_withdrawal)
            redis.stop()
            assert users.failing_pages() == {}
            # The server's runners take the job whose message was lost.
            wait_until(lambda: call(office, state)["jobs"] == {"applied": 1})
            receipt = users.submit(AUGUST)[1]
            users.approve(receipt["id"])
            users.withdraw(receipt["id"])
            assert call(office, state)["jobs"] == {"applied": 2}

            redis.start()
            with worker_in(office):
                call(office, send_the_schedule)
                wait_until(lambda: list(office.home.glob("heartbeats/*do_what_is_due.succeeded")))
                redis.stop()
                redis.start()
                users.withdraw(APRIL)  # By the same worker, which has found Redis again.
            assert call(office, state)["corrections"] == {"withdraw": 3}


@on_postgresql
def test_an_officer_does_not_wait_for_ever_on_a_redis_that_hangs(offices, season, redis):
    with offices.office(like=season, REDIS_URL=redis.url) as office, office.serving() as address:
        redis.process.send_signal(signal.SIGSTOP)
        Users(address, *call(office, log_in)).withdraw(MARCH)
        assert call(office, state)["jobs"] == {"applied": 1}


@on_postgresql
def test_a_server_and_a_worker_outlive_a_crash_of_postgresql_in_the_middle_of_an_issue(
    offices, season, redis
):
    with (
        offices.office(like=season, REDIS_URL=redis.url) as office,
        office.serving() as address,
        worker_in(office),
    ):
        # Without one, a crash sets back the sequences of a database just copied from a template.
        offices.ask("CHECKPOINT")
        users = Users(address, *call(office, log_in))
        assert users.failing_pages() == {}
        users.approve(users.submit(AUGUST)[1]["id"])
        acknowledged = call(office, state)
        with lock_held(office, "players_edition", waiters=1) as wait_for_the_last_step:
            call(office, send_the_schedule)
            wait_for_the_last_step()
            offices.server.stop()
        try:
            assert set(users.failing_pages().values()) == {503}
            assert fetch(f"{address}/desk/officer/", **users.officer)[0] == 503
        finally:
            offices.server.start()
        assert users.failing_pages() == {}
        assert call(office, state) == acknowledged
        call(office, send_the_schedule)
        wait_until(lambda: fetch(address + NEXT_LIST)[0] == 200)
        assert call(office, state)["events"] == acknowledged["events"]


def season_worked_by(count, offices, season, redis):
    """With so many web processes and so many workers, all busy at once."""
    reports = [
        all_play_all(
            f"Round {n}",
            f"2025-{6 + n // 3:02}-{10 + n}",
            " ".join(("ABCDEFGH" * 3)[n : n + 4]),
            "1=01"[n % 3 :],
        )
        for n in range(12)
    ]
    with offices.office(like=season, REDIS_URL=redis.url) as office, ExitStack() as running:
        keys = call(office, log_in)
        for number in range(count):
            running.enter_context(worker_in(office, f"worker{number}"))
        sites = [Users(running.enter_context(office.serving()), *keys) for _ in range(count)]

        def send_and_approve(number):
            receipt = sites[number % count].submit(reports[number])[1]
            sites[(number + 1) % count].approve(receipt["id"])

        with ThreadPoolExecutor(count * count) as people:
            list(people.map(send_and_approve, range(len(reports))))
        with lock_held(office, "ratings_system", waiters=count) as wait_for_every_worker:
            call(office, send_the_schedule, count)
            wait_for_every_worker()
        wait_until(lambda: fetch(sites[0].address + NEXT_LIST)[0] == 200)
        sites[-1].withdraw(MARCH)
        downloads = {fetch(f"{site.address}/lists/chess-amateur/2025-12-01.csv") for site in sites}
        assert "Traceback" not in office.log.read_text("utf-8")
        return call(office, state), downloads


@on_postgresql
def test_two_web_processes_and_two_workers_give_the_same_lists_as_one(offices, season, redis):
    held, downloads = season_worked_by(2, offices, season, redis)
    alone = season_worked_by(1, offices, season, redis)
    assert (held, downloads) == alone
    assert len(held["approvals"]) == 15 and [status for status, _text in downloads] == [200]
