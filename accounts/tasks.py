"""The tasks that mail notices and run jobs."""

from accounts.jobs.running import run_next_job
from accounts.notices import mail_due_notices
from common.tasks.app import app


@app.task
def mail_notices() -> None:
    mail_due_notices()


@app.task
def run_waiting_jobs() -> None:
    while run_next_job(is_worker=True):
        pass
