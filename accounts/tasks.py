"""The tasks that mail notices and run jobs."""

from accounts.jobs.running import run_next_job
from accounts.jobs.telling import notify_of_untold_jobs
from accounts.login.last_log_in import note_put_off_log_ins
from accounts.notices import mail_due_notices
from common.tasks.app import app


@app.task
def mail_notices() -> None:
    note_put_off_log_ins()  # This is the accounts' one task of every minute.
    notify_of_untold_jobs()
    mail_due_notices()


@app.task
def run_waiting_jobs() -> None:
    while run_next_job(is_worker=True):
        pass
