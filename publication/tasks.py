import logging

from publication.corrections import jobs
from publication.schedule import keep_schedule
from ratings.engine import RULEBOOKS
from ratings_office.celery import app

logger = logging.getLogger(__name__)


@app.task
def do_what_is_due() -> None:
    for system in RULEBOOKS:
        try:
            keep_schedule(system)
        except Exception:  # One system's trouble must not hold up another's list.
            logger.exception("The schedule of %s failed", system)
    for job in jobs.stranded_jobs():
        jobs.run_job(job)
