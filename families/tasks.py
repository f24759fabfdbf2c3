"""The periodic task that serves families."""

from django.conf import settings

from common.tasks.app import app
from families.mail.news import gather_news
from families.mail.sending import mail_due_news
from families.requests import forget_closed_requests


@app.task
def attend_to_families() -> None:
    """Mails families their news, and deletes visitors' old requests."""
    forget_closed_requests()
    if settings.HAS_MAIL_SERVER:
        gather_news()
        mail_due_news()
