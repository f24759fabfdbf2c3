"""The periodic task that mails notices."""

from accounts.notices import mail_due_notices
from common.tasks.app import app


@app.task
def mail_notices() -> None:
    mail_due_notices()
