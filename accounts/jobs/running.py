"""Runs the waiting jobs, in one of the server's runners or in a Celery worker."""

import logging
import pkgutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from hashlib import sha256

from django.core.exceptions import PermissionDenied
from django.core.files import locks
from django.utils import translation

from accounts.actors import SCHEDULE, Actor, NotPermitted
from accounts.jobs.store import (
    Job,
    JobState,
    arguments_of,
    finish_job,
    jobs_folder,
    load_job,
    save_job,
    unfinished_jobs,
)
from accounts.models import User
from common.findings import Refusal, Text, text
from common.tasks.progress import progress_sent_to

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 3  # A job may itself be what kills its process.
MOST_FINDINGS = 1000
STEPS_SHOWN = 200  # However many steps there are, progress is written only so often.
INTERRUPTED = text(
    "The office was stopped during this work. Check whether it was done before you start it again."
)
BROKEN = text("This work failed. Try again, and tell the office if it fails again.")


def run_next_job(*, is_worker: bool = False) -> bool:
    """Runs the oldest job whose turn it is. Returns whether there was one."""
    for listed in unfinished_jobs():
        if not is_worker and time.time() < listed.left_to_worker_until:
            continue
        with _turn_of(listed) as has_turn:
            job = load_job(listed.id) if has_turn else None
            if job and not job.is_finished:
                run_job(job)
                return True
    return False


def run_job(job: Job, *, is_inline: bool = False) -> None:
    """Does the work, and stores how it ended. Inline, a fault also reaches the caller."""
    was_interrupted = job.state == JobState.RUNNING
    if was_interrupted and (not job.safe_to_repeat or job.attempts >= MOST_ATTEMPTS):
        _give_up(job, JobState.FAILED, Refusal(INTERRUPTED))
        return
    job.state = JobState.RUNNING
    job.attempts += 1
    save_job(job)
    try:
        with translation.override(job.language), progress_sent_to(partial(_note_progress, job)):
            work = pkgutil.resolve_name(job.work)
            result = work(_owner_of(job), *arguments_of(job))
        job.state = JobState.DONE
        job.message = result if isinstance(result, Text) else None
        finish_job(job, result)
    except (Refusal, PermissionDenied) as error:
        _give_up(job, JobState.REFUSED, as_refusal(error))
    except Exception:
        _give_up(job, JobState.FAILED, Refusal(BROKEN))
        if is_inline:
            raise
        logger.exception("The job %s failed", job.work)


def as_refusal(error: Refusal | PermissionDenied) -> Refusal:
    """Puts a denial into words, since a job has no page to refuse."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, NotPermitted):
        return Refusal(error.message)
    return Refusal(text("This needs a rating officer of that authority and system."))


@contextmanager
def _turn_of(job: Job) -> Iterator[bool]:
    """Tries for the lock that one owner's jobs of one kind share, so that they fill one runner.

    The lock ends with its process. Whoever gets it and finds the job running knows it was lost.
    """
    name = sha256(f"{job.owner_id} {job.work}".encode()).hexdigest()[:16]
    folder = jobs_folder() / "locks"
    folder.mkdir(exist_ok=True)
    with (folder / name).open("ab") as lock:
        yield locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB)


def _owner_of(job: Job) -> Actor:
    """Returns the owner with the powers of this moment, which may be fewer than when it began."""
    if job.owner_id is None:
        return SCHEDULE
    user = User.objects.filter(pk=job.owner_id, is_active=True).first()
    if user is None:
        raise PermissionDenied
    return Actor.of(user)


def _note_progress(job: Job, done: int, total: int) -> None:
    if total != job.total or abs(done - job.done) * STEPS_SHOWN >= total:
        job.done = done
        job.total = total
        save_job(job)


def _give_up(job: Job, state: JobState, refusal: Refusal) -> None:
    job.state = state
    job.message = refusal.message
    job.findings = refusal.findings[:MOST_FINDINGS]
    finish_job(job)
