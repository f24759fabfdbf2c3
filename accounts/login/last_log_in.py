"""Notes when each user last logged in, without making the log-in wait for the database's lock."""

from datetime import datetime
from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db import OperationalError
from django.db.models import Q
from django.dispatch import receiver
from django.utils import timezone

from accounts.jobs.store import job_store
from accounts.models import User
from common.db.waiting import short_wait_for_lock

PUT_OFF = "log-ins to note"  # The key of a dict from a user's id to the time.

# Django connects its own receiver under this name, unless one has it already.
RECEIVER_NAME = "update_last_login"


@receiver(user_logged_in, dispatch_uid=RECEIVER_NAME)
def note_log_in(user: User, **signal: Any) -> None:
    user.last_login = timezone.now()
    try:
        with short_wait_for_lock():
            _store(user.pk, user.last_login)
    except OperationalError:
        with job_store().transact():
            job_store().set(PUT_OFF, job_store().get(PUT_OFF, {}) | {user.pk: user.last_login})


def note_put_off_log_ins() -> None:
    """Stores the log-ins that found the database busy. A failure leaves them for the next time."""
    put_off = job_store().get(PUT_OFF, {})
    for user_id, moment in put_off.items():
        _store(user_id, moment)
    with job_store().transact():
        if put_off and job_store().get(PUT_OFF) == put_off:
            job_store().delete(PUT_OFF)


def _store(user_id: int, moment: datetime) -> None:
    is_earlier = Q(last_login=None) | Q(last_login__lt=moment)
    User.objects.filter(is_earlier, pk=user_id).update(last_login=moment)
