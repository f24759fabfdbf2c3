from accounts.notices import mail_due_notices
from ratings_office.celery import app


@app.task
def mail_notices() -> None:
    mail_due_notices()
