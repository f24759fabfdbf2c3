"""SIGKILL at seeded points inside the work: during a database statement, a commit or a write to a
file.
"""

from datetime import timedelta
from itertools import cycle

import celery.worker.state
import pytest
import time_machine
from celery.signals import task_postrun
from django.utils import timezone

from common.tasks.app import app
from publication.corrections.jobs import STRANDED_AFTER, queue_work
from publication.models import CorrectionJob
from publication.tasks import do_what_is_due
from tests.trust.forks import Fork, call
from tests.trust.racers import confirm_withdrawal, running
from tests.trust.season import set_live_from, state
from tests.trust.steps import die_at, list_steps

pytestmark = pytest.mark.services

COMMANDS = {
    "approving": "approve #July #Summer --waive archive",
    "submitting and approving": "submit ~august.json --register-new --approve --waive archive",
    "issuing": "publish --system chess-amateur --through 2025-12-01",
    "revising": "correct #March ~march.json --reason scoresheets --waive archive",
}


def counted(prepare, *arguments):
    act, steps = prepare(*arguments), list_steps()

    def act_and_list():
        act()
        return steps

    return act_and_list


def doomed(point, delay, prepare, *arguments):
    act = prepare(*arguments)
    die_at(point, delay)
    return act


def carry_out(office, *work):
    return Fork(office, *work).ready().release().ending()


def points_in(steps, rounds, random):
    """Random ones; and always the step before the last commit, its beginning, and the moment after
    it.
    """
    commit = max(point for point, step in enumerate(steps) if step == "COMMIT")
    shuffled = cycle(random.sample(range(len(steps)), len(steps)))
    chosen = [(next(shuffled), random.uniform(0, 0.001)) for _ in range(rounds)]
    return [*chosen, (commit - 1, 0), (commit, 0), (commit, 0.5)]


def kill_and_finish(offices, start, work, rounds, random, finish=None, **settings):
    """Every kill leaves one of the states that a commit leaves, and the next run leaves what an
    unharmed one does.
    """
    with offices.office(like=start, **settings) as office:
        before = call(office, state)
        how, steps, printed = carry_out(office, counted, *work)
        after = call(office, state)
    assert how == "done" and before != after, printed
    left = []
    for point, delay in points_in(steps, rounds, random):
        with offices.office(like=start, **settings) as office:
            where = f"at step {point} of {len(steps)}, {steps[point]}"
            assert carry_out(office, doomed, point, delay, *work).how == "killed", where
            offices.wait_until_unused(office)
            left.append(call(office, state))
            assert left[-1] in (before, after), where
            if left[-1] == before or finish:
                assert carry_out(office, *finish or work).how == "done", where
                assert call(office, state) == after, where
    assert left[-1] == after


@pytest.mark.parametrize("name", COMMANDS)
def test_a_killed_command_leaves_all_or_nothing_and_its_next_run_finishes(
    name, offices, season, rounds, random
):
    kill_and_finish(offices, season, (running, COMMANDS[name]), rounds, random)


def test_a_killed_restore_leaves_all_or_nothing_and_its_next_run_finishes(
    offices, season, rounds, random
):
    kill_and_finish(
        offices, None, (running, f"restore {season.home / 'backup.zip'}"), rounds, random
    )


def work_once():
    """A Celery worker that takes one message from Redis.

    It has no pool, so a kill takes all of it.
    """
    worker = app.Worker(
        pool="solo", quiet=True, without_mingle=True, without_gossip=True, redirect_stdouts=False
    )
    task_postrun.connect(lambda **_: setattr(celery.worker.state, "should_stop", 0), weak=False)
    worker.start()


def handed(task, *arguments):
    app.control.purge()  # The worker before may have handed its message back as it stopped.
    task.delay(*arguments)
    return work_once


def handed_the_schedule(later=timedelta()):
    time_machine.travel(timezone.now() + later).start()
    return handed(do_what_is_due)


def handed_the_withdrawal():
    app.control.purge()
    queue_work(CorrectionJob.objects.get())
    return work_once


def test_after_a_worker_is_killed_issuing_the_next_one_finishes(
    offices, season, redis, rounds, random
):
    work = (handed_the_schedule,)
    kill_and_finish(offices, season, work, rounds, random, work, REDIS_URL=redis.url)


def test_after_a_worker_is_killed_revising_the_schedule_finishes_its_job(
    offices, season, redis, rounds, random
):
    with offices.office(like=season) as start:
        call(start, confirm_withdrawal)
        call(start, set_live_from, None)
        finish = handed_the_schedule, STRANDED_AFTER
        kill_and_finish(
            offices, start, (handed_the_withdrawal,), rounds, random, finish, REDIS_URL=redis.url
        )
