from ratings_office.celery import app
from tournaments.reminders import remind_arbiters


@app.task
def send_reminders() -> None:
    remind_arbiters()
