"""Keeps the totals behind the public annual report, so that visitors cannot keep the office busy.

They are counted again only if something public has changed, and at most once in `REST_SECONDS`.
Until then visitors get the older ones, which is safe: they hold no name of a person or a place.
"""

import time
from contextlib import suppress
from typing import NamedTuple

from accounts.actors import SCHEDULE, Actor
from accounts.jobs.starting import TooManyJobs, after_a_blink, find_job, start_job
from accounts.jobs.store import KEPT_SECONDS, job_store
from common.findings import Refusal, text
from players.edition import public_stamp
from publication.statistics.counting import TwoYears, count_two_years

REST_SECONDS = 15 * 60


class KeptTotals(NamedTuple):
    stamp: str
    totals: TwoYears


def public_totals(system: str, year: int) -> TwoYears | None:
    """Returns the latest totals, or None while the first are counted. Refuses if that failed."""
    kept = job_store().get(_key(system, year))
    if kept and kept.stamp == public_stamp():
        return kept.totals
    job = find_job(SCHEDULE, keep_totals, system, year)
    if job is None or (job.is_finished and time.time() - job.finished_at >= REST_SECONDS):
        title = text("Counting the annual report")
        with suppress(TooManyJobs):  # A later visit starts it.
            job = start_job(SCHEDULE, keep_totals, system, year, title=title, safe_to_repeat=True)
            job = after_a_blink(job)
    kept = job_store().get(_key(system, year))
    if kept:
        return kept.totals
    if job and job.refusal:
        raise Refusal(text("The report could not be counted. Please try again later."))
    return None


def keep_totals(actor: Actor, system: str, year: int) -> None:
    stamp = public_stamp()
    totals = count_two_years(actor, system, year, signed_only=True)
    job_store().set(_key(system, year), KeptTotals(stamp, totals), expire=KEPT_SECONDS)


def _key(system: str, year: int) -> str:
    return f"public totals {system} {year}"
