import pytest

from accounts.models import Notice
from tests.tournaments.events import by_name, report_of, submitted
from tournaments.submissions.announcing import announce
from tournaments.tasks import send_reminders


@pytest.fixture
def reminders_on(set_today):
    def run(day, hour=12):
        set_today(day, hour)
        send_reminders()
        send_reminders()
        return [
            notice.key.split(":")[0]
            for notice in Notice.objects.filter(key__contains="due:").order_by("pk")
        ]

    return run


def test_one_reminder_comes_before_the_deadline_and_one_after(arbiter_actor, reminders_on):
    announce(arbiter_actor, report_of([]), 20)  # It ends on 2 March.
    assert reminders_on("2025-03-08") == []
    assert reminders_on("2025-03-09") == ["due"]
    assert reminders_on("2025-03-12", hour=23) == ["due"]
    assert reminders_on("2025-03-13", hour=0) == ["due", "overdue"]
    assert reminders_on("2025-04-13") == ["due", "overdue"]


def test_a_submitted_report_and_a_system_without_a_deadline_get_none(arbiter_actor, reminders_on):
    submitted(arbiter_actor, report_of(by_name("王小明", "李娜", sex="M")))
    announce(arbiter_actor, report_of([], system="chess-local"), 20)
    assert reminders_on("2025-04-13") == []
