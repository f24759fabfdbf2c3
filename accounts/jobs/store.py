"""Keeps jobs for a day, in a DiskCache in the office's folder.

They are not in the database, where nothing that a job wrote would show until it had committed, and
where on SQLite one job's transaction would stop the next from being queued.
"""

import secrets
import time
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import diskcache
import msgspec
from django.conf import settings

from common.findings import Finding, Refusal, Text

KEPT_SECONDS = 24 * 3600
UNFINISHED = "unfinished"  # The key of the queue: a list of ids, oldest first.
UNTOLD = "untold"  # The key of the ids of changes that were not made, whose owners do not know.


class JobState(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    REFUSED = "refused"
    FAILED = "failed"


class JobFile(NamedTuple):
    """The result of a job that makes a file for its owner."""

    path: Path
    name: str  # As it is downloaded.


class Job(msgspec.Struct, kw_only=True):
    id: str
    work: str  # The function, as `module:name`.
    owner_id: int | None  # None is the office itself.
    title: Text
    language: str
    then: str  # The page that follows it.
    back: str  # The page on which to try again.
    safe_to_repeat: bool
    left_to_worker_until: float = 0  # After this time, the server's own runners take it.
    state: JobState = JobState.WAITING
    attempts: int = 0
    done: int = 0
    total: int = 0
    message: Text | None = None  # What it did, or why it did not.
    findings: list[Finding] = []
    has_file: bool = False
    finished_at: float = 0

    @property
    def is_finished(self) -> bool:
        return self.state not in (JobState.WAITING, JobState.RUNNING)

    @property
    def is_done(self) -> bool:
        return self.state == JobState.DONE

    @property
    def refusal(self) -> Refusal | None:
        if self.message is None or self.is_done:
            return None
        return Refusal(self.message, self.findings)

    def result(self) -> Any:
        """Returns what the work returned."""
        return job_store().get(f"result {self.id}")


def jobs_folder() -> Path:
    return settings.HOME / "jobs"


def files_folder() -> Path:
    return jobs_folder() / "files"


def new_job_file(name: str) -> JobFile:
    """Returns a place to which a job can write a file."""
    files_folder().mkdir(parents=True, exist_ok=True)
    return JobFile(files_folder() / secrets.token_hex(16), name)


@cache
def job_store() -> diskcache.Cache:
    return diskcache.Cache(jobs_folder() / "store", eviction_policy="none")


def load_job(job_id: str) -> Job | None:
    stored = job_store().get(f"job {job_id}")
    return msgspec.json.decode(stored, type=Job) if stored else None


def save_job(job: Job) -> None:
    job_store().set(f"job {job.id}", msgspec.json.encode(job), expire=KEPT_SECONDS)


def unfinished_jobs() -> list[Job]:
    """Returns the jobs that are waiting or running, oldest first."""
    jobs = map(load_job, job_store().get(UNFINISHED, []))
    return [job for job in jobs if job and not job.is_finished]


def latest_job(fingerprint: str) -> Job | None:
    return load_job(job_store().get(f"latest {fingerprint}", ""))


def add_job(job: Job, fingerprint: str, arguments: tuple[Any, ...]) -> None:
    store = job_store()
    with store.transact():
        store.set(f"arguments {job.id}", arguments, expire=KEPT_SECONDS)
        store.set(f"latest {fingerprint}", job.id, expire=KEPT_SECONDS)
        save_job(job)
        store.set(UNFINISHED, [*(each.id for each in unfinished_jobs()), job.id])


def arguments_of(job: Job) -> tuple[Any, ...]:
    return job_store()[f"arguments {job.id}"]


def finish_job(job: Job, result: object = None) -> None:
    job.has_file = isinstance(result, JobFile)
    job.finished_at = time.time()
    store = job_store()
    store.set(f"result {job.id}", result, expire=KEPT_SECONDS)
    with store.transact():
        save_job(job)
        store.delete(f"arguments {job.id}")
        store.set(UNFINISHED, [each.id for each in unfinished_jobs()])
        # Work that changes the office is what may not be repeated.
        if job.refusal and job.owner_id and not job.safe_to_repeat:
            store.set(UNTOLD, [*store.get(UNTOLD, []), job.id])


def untold_jobs() -> list[Job]:
    """Returns the changes that were refused or failed, and whose owners have not been told."""
    return [job for job in map(load_job, job_store().get(UNTOLD, [])) if job]


def note_told(job: Job) -> None:
    store = job_store()
    with store.transact():
        store.set(UNTOLD, [each.id for each in untold_jobs() if each.id != job.id])
