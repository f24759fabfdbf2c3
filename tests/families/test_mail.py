"""A family's mail: confirmed first, each thing once, and stopped by one click."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from families.mail.news import gather_news
from families.models import Subscription
from families.tasks import attend_to_families
from players.edition import raise_edition
from ratings.careers import career_of
from tests.families.conftest import CHILD, link_for, play
from tests.office import AMATEUR, LOCAL, issue, open_with, player, run

FORM = {"email": "parent@example.org", "topics": ["event", "list", "lapse"]}


@pytest.fixture
def delivered(settings, mailoutbox):
    """Runs the task twice, and returns the new messages."""
    settings.HAS_MAIL_SERVER = True

    def deliver():
        mailoutbox.clear()
        attend_to_families()
        attend_to_families()
        return list(mailoutbox)

    return deliver


def subscribe(phone, link, delivered, language="en", **choices):
    phone.post(f"{link}mail/", FORM | choices, headers={"Accept-Language": language})
    [message] = delivered()
    phone.post(re.search(r"http\S+/confirm/", message.body)[0])


def test_it_is_not_offered_without_a_mail_server(link, phone):
    assert f"{link}mail/" not in phone.get(link).text
    assert phone.post(f"{link}mail/", FORM).status_code == 404


def test_an_unconfirmed_address_gets_one_message_that_names_nobody(link, phone, delivered):
    for _click in range(2):
        phone.post(f"{link}mail/", FORM)
    [message] = delivered()
    assert "欧" not in message.subject + message.body
    phone.get(re.search(r"http\S+/confirm/", message.body)[0])  # As a mail server's scanner does.
    play()
    assert delivered() == []


def test_each_event_and_list_is_told_once_in_the_familys_language(
    link, phone, delivered, set_today
):
    play("2025-01-10")
    subscribe(phone, link, delivered, language="zh-hans")
    assert delivered() == []
    play()
    [message] = delivered()
    assert "2025-02-11 结束的赛事已计算等级分" in message.body
    assert CHILD not in message.subject + message.body
    set_today("2025-04-01")
    issue(AMATEUR, "2025-04-01")
    [message] = delivered()
    assert str(career_of(player("A").pk, AMATEUR).current.rating) in message.body
    raise_edition()
    assert delivered() == []


def test_a_rating_is_mailed_only_once_it_is_signed_off(link, phone, delivered, set_today):
    open_with(LOCAL, "2025-01-01", A=1300)
    subscribe(phone, link, delivered, topics=["list"])
    first_list = career_of(player("A").pk, LOCAL).calendar.next_date
    set_today(first_list, hour=23)
    issue(LOCAL, first_list)
    assert delivered() == []
    run("sign_off", "--date", first_list)
    [message] = delivered()
    assert "is 1300" in message.body


def test_a_lapse_is_told_once_when_it_is_near(child, link, phone, delivered, set_today):
    subscribe(phone, link, delivered, topics=["lapse"])
    lapse = career_of(child.pk, AMATEUR).outlook.lapse
    for days_before, count in [(91, 0), (90, 1), (30, 0)]:
        set_today(lapse.play_by - timedelta(days_before))
        messages = delivered()
        assert len(messages) == count
        assert all(str(lapse.play_by) in message.body for message in messages)


def test_one_click_stops_it(link, phone, delivered):
    subscribe(phone, link, delivered)
    play()
    [message] = delivered()
    stop = message.extra_headers["List-Unsubscribe"].strip("<>")
    assert stop in message.body
    assert message.extra_headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert phone.post(stop, {"List-Unsubscribe": "One-Click"}).status_code == 200
    play("2025-02-15")
    assert delivered() == []
    assert not Subscription.objects.exists()


def test_revoking_the_link_stops_it(link, phone, delivered):
    subscribe(phone, link, delivered)
    run("family_link", "A")
    play()
    assert delivered() == []


def test_a_message_that_failed_is_sent_later(link, phone, delivered, monkeypatch, set_today):
    subscribe(phone, link, delivered)
    play()
    with monkeypatch.context() as patch:
        patch.setattr("families.mail.sending.try_to_mail", lambda *message: False)
        assert delivered() == []
    set_today("2025-02-21")
    assert len(delivered()) == 1


def test_a_link_cannot_flood_mailboxes(link, phone, delivered):
    replies = [phone.post(f"{link}mail/", FORM | {"email": f"{n}@example.org"}) for n in range(6)]
    assert [reply.status_code for reply in replies] == [302] * 5 + [200]


def test_finding_the_news_takes_no_more_queries_for_more_families(child, phone, delivered):
    counts = []
    for numbers, start in [("A", "2025-02-10"), ("BBB", "2025-02-15")]:
        for number in numbers:
            subscribe(phone, link_for(number), delivered)
        play(start)
        with CaptureQueriesContext(connection) as queries:
            gather_news()
        counts.append(len(queries))
        delivered()
    assert counts[0] == counts[1]
