"""The scheduled task that reminds arbiters of reports that are due."""

from common.tasks.app import app
from tournaments.submissions.reminders import remind_arbiters


@app.task
def send_reminders() -> None:
    remind_arbiters()
