"""Starts a job, and hands it to whatever runs jobs in this office."""

import logging
import os
import secrets
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from typing import Any

import msgspec
from django.conf import settings
from django.db import transaction
from django.utils.translation import get_language
from kombu.exceptions import OperationalError

from accounts.actors import Actor
from accounts.jobs.running import run_job
from accounts.jobs.store import (
    Job,
    add_job,
    job_store,
    latest_job,
    load_job,
    save_job,
    unfinished_jobs,
)
from accounts.tasks import run_waiting_jobs
from common.findings import Refusal, Text, text

logger = logging.getLogger(__name__)

Work = Callable[..., object]

HAS_RUNNERS = "RATINGS_OFFICE_HAS_RUNNERS"  # `serve` sets this variable for its web processes.
MOST_OF_A_KIND = 40  # How many jobs of one function one owner may have unfinished.
WORKER_SECONDS = 10  # How long a Celery worker has to take a job.
BLINK_SECONDS = 1.0


class TooManyJobs(Refusal):
    """The queue is full."""


def start_job(
    actor: Actor,
    work: Work,
    *arguments: Any,
    title: Text,
    then: str = "",
    back: str = "",
    safe_to_repeat: bool = False,
    reuse: bool = False,
) -> Job:
    """Has `work(actor, *arguments)` run outside the request. Call it outside any transaction.

    `work` is a module's function, and its arguments are plain values or Structs. It may return
    anything that can be pickled. A `Text` becomes the message on the `then` page, and a `JobFile`
    a download.

    The same work with the same arguments is the same job until it finishes, and with `reuse` for as
    long as its result is kept. A job whose process dies is reported as failed, or is run again if
    it is `safe_to_repeat`.
    """
    job = Job(
        id=secrets.token_hex(16),
        work=name_of(work),
        owner_id=actor.user.pk if actor.user else None,
        title=title,
        language=get_language() or settings.LANGUAGE_CODE,
        then=then,
        back=back or then,
        safe_to_repeat=safe_to_repeat,
    )
    # What a visitor asks for must not depend on Redis.
    is_for_worker = bool(settings.REDIS_URL and actor.user)
    if is_for_worker:
        job.left_to_worker_until = time.time() + WORKER_SECONDS
    fingerprint = _fingerprint(actor, work, arguments)
    try:
        with job_store().transact():
            same = latest_job(fingerprint)
            if same and (not same.is_finished or (reuse and same.is_done)):
                return same
            _require_room(job)
            add_job(job, fingerprint, arguments)
    except (OSError, sqlite3.Error) as cause:  # Such as a full disk.
        raise Refusal(text("The work could not be started (%(cause)s).", cause=cause)) from cause

    if is_for_worker:
        _tell_worker(job)
    elif not has_runners():
        run_job(job, is_inline=True)
    return load_job(job.id) or job


def start_on_commit(actor: Actor, work: Work, *arguments: Any, title: Text) -> None:
    """Starts a job for a row that is being saved, and that records for itself what was done."""

    def start() -> None:
        with suppress(Refusal):  # The row is saved by now, and the schedule picks it up.
            start_job(actor, work, *arguments, title=title, safe_to_repeat=True)

    transaction.on_commit(start)


def find_job(actor: Actor, work: Work, *arguments: Any) -> Job | None:
    """Returns the latest job that the actor started with just this work and these arguments."""
    return latest_job(_fingerprint(actor, work, arguments))


def is_under_way(job: Job | None) -> bool:
    return job is not None and not job.is_finished


def after_a_blink(job: Job) -> Job:
    """Waits a moment for the job, so that small work needs no progress page."""
    deadline = time.monotonic() + BLINK_SECONDS
    while not job.is_finished and time.monotonic() < deadline:
        time.sleep(0.02)
        job = load_job(job.id) or job
    return job


def has_runners() -> bool:
    return HAS_RUNNERS in os.environ


def name_of(work: Work) -> str:
    return f"{work.__module__}:{work.__qualname__}"


def _fingerprint(actor: Actor, work: Work, arguments: tuple[Any, ...]) -> str:
    # A result is not reused once its owner's powers have changed.
    owner = actor._replace(user=None, via=str(actor.user.pk) if actor.user else "")
    encoded = msgspec.json.encode([owner, name_of(work), arguments], order="deterministic")
    return sha256(encoded).hexdigest()


def _require_room(job: Job) -> None:
    own = [each for each in unfinished_jobs() if each.owner_id == job.owner_id]
    if sum(each.work == job.work for each in own) >= MOST_OF_A_KIND:
        raise TooManyJobs(text("Too much work is waiting. Try again in a few minutes."))


def _tell_worker(job: Job) -> None:
    try:
        run_waiting_jobs.delay()
    except OperationalError as cause:
        logger.warning("Redis is away (%s), so the server's runners take %s", cause, job.work)
        with job_store().transact():
            current = load_job(job.id) or job
            current.left_to_worker_until = 0
            save_job(current)
