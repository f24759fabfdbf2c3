"""Mail through a real SMTP server, which accepts it, refuses it, or is lost and comes back."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.jobs.running import run_next_job
from accounts.jobs.store import jobs_folder
from accounts.models import Invitation, Notice
from accounts.tasks import mail_notices
from tests.office import AMATEUR, open_with, report_of, submitted
from tests.operations.test_status import troubles
from tournaments.submissions.announcing import announce
from tournaments.tasks import send_reminders

pytestmark = pytest.mark.services

NOTICES = "Receipts, reminders and other notices"
INVITATIONS = "Invitations by mail"
RESETS = "Password resets by mail"
NO_LINK_SENT = "no link was sent"


@pytest.fixture(autouse=True)
def _mail_goes_to_the_sink(settings, mail):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.HAS_MAIL_SERVER = True
    settings.EMAIL_HOST = "127.0.0.1"
    settings.EMAIL_PORT = mail.port
    settings.SITE_URL = "http://testserver"


def mail_troubles(client):
    return troubles(client) & {"Mail", NOTICES, INVITATIONS, RESETS}


def invite(client, email="chen@example.org"):
    asked = {"name": "陈静", "email": email, "role": "arbiter", "systems": AMATEUR}
    return client.post("/desk/people/invite/", asked, follow=True).text


def ask_for_reset(client, email):
    """All that the visitor is told, without the address typed and the form's one-off tokens."""
    page = client.post("/accounts/password/reset/", {"email": email}, follow=True)
    words = re.sub(r'value="[^"]*"|"X-CSRFToken": "\w+"', "", page.text)
    return page.status_code, page.redirect_chain, words


def link_in(message):
    return re.search(r"http://testserver(\S+)", message.get_content())[1]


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


def test_a_reminder_and_a_receipt_arrive_in_the_arbiters_language_and_lead_to_the_event(
    mail, set_today, arbiter, arbiter_actor, arbiter_client
):
    arbiter.language = "zh-hans"
    arbiter.save()
    set_today("2025-03-10")
    open_with(AMATEUR, "2025-02-01", A=1600, B=1600)
    announce(arbiter_actor, report_of(AMATEUR, "2025-03-01", "", name="迎春杯"), 20)
    send_reminders()
    submitted(report_of(AMATEUR, "2025-03-08", "A-B:1", name="希望杯"), arbiter_actor)
    mail_notices()
    reminder, receipt = mail.messages
    assert "2025-03-12" in reminder.get_content()
    for message, event in ((reminder, "迎春杯"), (receipt, "希望杯")):
        assert message["To"] == "arbiter@example.org"
        assert event in message["Subject"] and not re.search("[A-Za-z]", message["Subject"])
        assert event in arbiter_client.get(link_in(message), follow=True).text


def test_a_refused_notice_holds_up_no_other_and_is_shown_until_it_goes(
    mail, arbiter_actor, officer_client
):
    open_with(AMATEUR, "2025-02-01", A=1600, B=1600)
    submitted(report_of(AMATEUR, "2025-03-01", "A-B:1"), arbiter_actor)
    assert mail_troubles(officer_client) == set()
    mail.refused = {"arbiter@example.org"}
    mail_notices()
    assert [each["To"] for each in mail.messages] == ["officer@example.org"]
    assert mail_troubles(officer_client) == {NOTICES}
    mail.refused = set()
    Notice.objects.update(mail_after=timezone.now())
    mail_notices()
    assert [each["To"] for each in mail.messages[1:]] == ["arbiter@example.org"]
    assert mail_troubles(officer_client) == set()


def test_a_refused_invitation_is_shown_until_another_goes(mail, officer_client, client):
    mail.refused = {"chen@example.org"}
    page = invite(officer_client)
    assert "could not be mailed to chen@example.org" in page and "/desk/join/" in page
    ask_for_reset(client, "officer@example.org")  # Mail of another kind does not hide it.
    assert mail_troubles(officer_client) == {INVITATIONS}
    page = invite(officer_client, "jing@example.org")
    assert "also mailed to jing@example.org" in page and "could not be mailed" not in page
    assert [each["To"] for each in mail.messages] == ["officer@example.org", "jing@example.org"]
    assert "陈静" in client.get(link_in(mail.messages[-1])).text
    assert mail_troubles(officer_client) == set()


def run_jobs():
    while run_next_job():
        pass


def stored_by_jobs():
    return b"".join(path.read_bytes() for path in jobs_folder().rglob("*") if path.is_file())


@pytest.mark.usefixtures("jobs_wait")
def test_links_are_mailed_after_the_reply_and_are_not_stored_readable(mail, officer_client, client):
    page = invite(officer_client)
    assert "is being mailed to chen@example.org" in page
    ask_for_reset(client, "officer@example.org")
    assert mail.messages == []
    stored = stored_by_jobs()
    assert b"chen@example.org" in stored
    run_jobs()
    invitation, reset = map(link_in, mail.messages)
    assert invitation in page
    for link in (invitation, reset):
        assert link.encode() not in stored


@pytest.mark.usefixtures("jobs_wait")
def test_whoever_invites_gets_a_notice_if_the_mail_fails_after_the_reply(
    mail, officer, officer_client
):
    mail.refused = {"chen@example.org"}
    invite(officer_client)
    invite(officer_client, "jing@example.org")
    run_jobs()
    subjects = [str(notice.subject_text) for notice in officer.notices.all()]
    assert subjects == ["The invitation could not be mailed to chen@example.org"]


@pytest.mark.usefixtures("jobs_wait")
def test_the_status_page_does_not_wait_for_the_mail_server(mail, officer_client):
    assert "has not answered yet" in officer_client.get("/desk/status/").text
    run_jobs()
    assert "The mail server answers" in officer_client.get("/desk/status/").text


def test_a_refused_reset_is_shown_to_the_office_for_a_week_but_not_to_the_visitor(
    mail, officer_client, client, set_today
):
    mail.refuses_messages = True
    answer = ask_for_reset(client, "officer@example.org")
    assert answer == ask_for_reset(client, "nobody@example.org")
    assert "could not be delivered" in answer[-1]
    assert mail_troubles(officer_client) == {RESETS}
    set_today(timezone.localdate() + timedelta(days=8))
    assert mail_troubles(officer_client) == set()


@pytest.mark.parametrize(
    "cause", ["Connection refused", "553 Sender not allowed", "AUTH extension not supported"]
)
def test_the_pages_that_send_mail_work_without_the_server_and_say_so(
    mail, officer_client, client, settings, cause
):
    if cause == "Connection refused":
        mail.stop()
    elif cause == "553 Sender not allowed":
        mail.refused = {settings.DEFAULT_FROM_EMAIL}
    else:
        settings.EMAIL_HOST_USER = settings.EMAIL_HOST_PASSWORD = "office"
    assert cause in officer_client.get("/desk/status/").text
    assert mail_troubles(officer_client) == {"Mail"}
    page = invite(officer_client)
    assert "/desk/join/" in page and "also mailed" not in page and Invitation.objects.exists()
    assert "could not be mailed" in page
    answer = ask_for_reset(client, "officer@example.org")
    assert answer == ask_for_reset(client, "nobody@example.org")
    status, _redirects, page = answer
    assert status == 200 and NO_LINK_SENT in page and cause not in page
    assert mail.messages == []
    assert mail_troubles(officer_client) == {"Mail", INVITATIONS, RESETS}
