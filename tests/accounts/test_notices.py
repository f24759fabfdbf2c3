import socket

import pytest

from accounts.models import Notice
from accounts.notices import notify, officers_for
from accounts.tasks import mail_notices
from common.findings import text


@pytest.fixture
def notice(arbiter, settings, set_today):
    set_today("2025-03-01", hour=9)
    settings.HAS_MAIL_SERVER, settings.SITE_URL = True, "https://ratings.example.org"
    for _ in range(2):
        notify(
            [arbiter],
            "one",
            text("Invited %(name)s", name="A\r\nBcc: b@example.org"),
            text("Disk"),
            "/desk/",
        )
    return Notice.objects.get()


def test_a_notice_is_mailed_once_in_the_users_language_with_one_line_of_subject(
    notice, arbiter, mailoutbox
):
    arbiter.language = "zh-hans"
    arbiter.save()
    mail_notices.delay()
    mail_notices.delay()
    (mail,) = mailoutbox
    assert (mail.subject, mail.recipients()) == (
        "邀请了A Bcc: b@example.org",
        ["arbiter@example.org"],
    )
    assert mail.body == "磁盘\n\nhttps://ratings.example.org/desk/"


def test_a_notice_waits_for_a_mail_server_that_is_away(notice, settings, mailoutbox, set_today):
    working = settings.EMAIL_BACKEND
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = closed.getsockname()
        mail_notices.delay()
    assert Notice.objects.get().mailed_at is None
    settings.EMAIL_BACKEND = working
    set_today("2025-03-01", hour=10)
    mail_notices.delay()
    assert len(mailoutbox) == 1


def test_without_a_mail_server_a_notice_shows_on_its_own_desk(
    notice, settings, mailoutbox, request
):
    settings.HAS_MAIL_SERVER = False
    mail_notices.delay()
    assert not mailoutbox
    assert "Invited A" in request.getfixturevalue("arbiter_client").get("/desk/notices/").text
    assert (
        "Invited A"
        not in request.getfixturevalue("other_arbiter_client").get("/desk/notices/").text
    )


def test_marking_as_read_spares_a_notice_that_came_meanwhile(notice, arbiter, arbiter_client):
    notify([arbiter], "two", text("Mail"), text("Disk"))
    arbiter_client.post(f"/desk/notices/{notice.pk}/read/")
    assert Notice.objects.get(read_at=None).key == "two"


def test_the_officers_for_an_event_are_those_who_cover_it(
    officer, county_officer, other_system_officer, arbiter
):
    assert officers_for("chess-local", "广东") == [officer]
    assert set(officers_for("chess-local", "广东/深圳/南山")) == {officer, county_officer}
