"""The task that the timer runs."""

from functools import partial

from django.conf import settings

from accounts.tasks import run_waiting_jobs
from common.tasks.app import app
from publication.corrections import jobs
from publication.schedule import keep_schedule
from rating_engine import RULEBOOKS
from ratings.archives.staged.running import run_archive, stranded_archives


@app.task
def do_what_is_due() -> None:
    """Keeps every system's schedule, and runs the corrections and archives whose job was lost."""
    duties = [partial(keep_schedule, system) for system in RULEBOOKS]
    duties += [partial(jobs.run_job, job_id) for job_id in jobs.stranded_jobs()]
    duties += [partial(run_archive, archive_id) for archive_id in stranded_archives()]
    if settings.REDIS_URL:  # A worker that was killed may have left a job half done.
        duties.append(partial(run_waiting_jobs))
    failures = []
    for duty in duties:
        try:
            duty()
        except Exception as failure:  # One system's trouble must not hold up another's list.
            failures.append(failure)
    if failures:
        raise ExceptionGroup("Some of what was due could not be done", failures)
