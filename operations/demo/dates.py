"""Dates the demo's reports and approvals as an office would have had them, not all today."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from random import Random

from django.utils import timezone

from ratings.models import Approval
from tournaments.models import Submission, Tournament

DAYS_TO_REPORT = (0, 1, 1, 2, 2, 3, 4, 6, 8, 12)  # The last misses a ten-day deadline.
DAYS_TO_APPROVE = (0, 1, 1, 2, 3, 5)
HOUR_OF_REPORTS = time(10, 20)
HOUR_OF_APPROVALS = time(15, 40)


def date_reports(random: Random, submissions: Sequence[Submission], last_day: date) -> date:
    """Has a tournament's reports arrive soon after it ended, and by `last_day`. Returns the day."""
    section = submissions[0].section
    assert section.end
    day = min(section.end + timedelta(days=random.choice(DAYS_TO_REPORT)), last_day)
    at = _moment(day, HOUR_OF_REPORTS)
    Tournament.objects.filter(pk=section.tournament_id).update(first_submitted_at=at)
    sent = Submission.objects.filter(section__tournament=section.tournament_id)
    sent.update(created_at=at, submitted_at=at)
    for submission in submissions:
        submission.refresh_from_db()
    return day


def date_approvals(
    random: Random, submissions: Sequence[Submission], received: date, last_day: date
) -> None:
    day = min(received + timedelta(days=random.choice(DAYS_TO_APPROVE)), last_day)
    approvals = Approval.objects.filter(submission__in=submissions)
    approvals.update(approved_at=_moment(day, HOUR_OF_APPROVALS))


def _moment(day: date, hour: time) -> datetime:
    return timezone.make_aware(datetime.combine(day, hour))
