"""The mail server is lost, and comes back."""

import pytest

from accounts.models import Invitation, Notice
from accounts.tasks import mail_notices
from tests.office import AMATEUR, open_with, report_of, submitted

pytestmark = pytest.mark.services


@pytest.fixture(autouse=True)
def _mail_goes_to_the_sink(settings, mail):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.HAS_MAIL_SERVER = True
    settings.EMAIL_HOST = "127.0.0.1"
    settings.EMAIL_PORT = mail.port


def test_notices_wait_for_the_mail_server_and_are_then_sent_once(
    mail, arbiter_actor, officer, set_today
):
    set_today("2025-03-03", hour=9)
    open_with(AMATEUR, "2025-02-01", A=1600, B=1600)
    mail.stop()
    submitted(
        report_of(AMATEUR, "2025-03-01", "A-B:1", name="Spring\r\nBcc: cup@example.org"),
        arbiter_actor,
    )
    mail_notices()
    mail.hangs_up = True
    mail.start()
    set_today("2025-03-03", hour=10)
    mail_notices()
    assert (mail.messages, Notice.objects.filter(mailed_at=None).count()) == ([], 2)
    mail.hangs_up = False
    for hour in (11, 12):
        set_today("2025-03-03", hour)
        mail_notices()
    assert [(each["To"], each["Subject"], each["Bcc"]) for each in mail.messages] == [
        ("arbiter@example.org", "Received: Spring Bcc: cup@example.org", None),
        ("officer@example.org", "Awaiting approval: Spring Bcc: cup@example.org", None),
    ]


def test_the_pages_that_send_mail_work_without_the_server(mail, officer_client, client):
    mail.stop()
    asked = {"name": "陈静", "email": "chen@example.org", "role": "arbiter", "systems": AMATEUR}
    page = officer_client.post("/desk/people/invite/", asked).text
    assert "/desk/join/" in page and "also mailed" not in page and Invitation.objects.exists()
    assert (
        client.post("/accounts/password/reset/", {"email": "officer@example.org"}).status_code
        == 302
    )
