from functools import partial

from common.tasks.app import app
from publication.corrections import jobs
from publication.schedule import keep_schedule
from rating_engine import RULEBOOKS


@app.task
def do_what_is_due() -> None:
    duties = [partial(keep_schedule, system) for system in RULEBOOKS]
    duties += [partial(jobs.run_job, job) for job in jobs.stranded_jobs()]
    failures = []
    for duty in duties:
        try:
            duty()
        except Exception as failure:  # One system's trouble must not hold up another's list.
            failures.append(failure)
    if failures:
        raise ExceptionGroup("Some of what was due could not be done", failures)
