"""Ends a lock-out when its account gets a new password through a link."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.signals import password_reset
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User


@receiver(password_reset)
def end_lock_out(request: HttpRequest, user: User, **signal: Any) -> None:
    """Wrong codes of the second step stay counted, since a mailed link must not help guess one."""
    get_adapter().forget_failed_logins(request, user)
