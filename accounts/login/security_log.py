"""Logs changes of password and of two-step log-in, which django-allauth tells of by signals."""

from typing import Any

from allauth.account import signals as passwords
from allauth.mfa import signals as second_steps
from allauth.mfa.models import Authenticator
from django.dispatch import receiver

from accounts.actors import Actor
from accounts.audit import record_about_user
from accounts.models import User
from common.findings import Text, text


@receiver(passwords.password_changed)
def log_password_change(user: User, **signal: Any) -> None:
    _log(user, "change_password", text("Changed their password"))


@receiver(passwords.password_reset)
def log_password_reset(user: User, **signal: Any) -> None:
    _log(user, "reset_password", text("Set a new password through a link"))


@receiver(second_steps.authenticator_added)
def log_two_step_on(user: User, authenticator: Authenticator, **signal: Any) -> None:
    if authenticator.type == Authenticator.Type.RECOVERY_CODES:
        log_new_recovery_codes(user)
    else:
        _log(user, "two_step_on", text("Switched two-step log-in on"))


@receiver(second_steps.authenticator_removed)
def log_two_step_off(user: User, authenticator: Authenticator, **signal: Any) -> None:
    if authenticator.type != Authenticator.Type.RECOVERY_CODES:
        _log(user, "two_step_off", text("Switched two-step log-in off"))


@receiver(second_steps.authenticator_reset)
def log_new_recovery_codes(user: User, **signal: Any) -> None:
    _log(user, "recovery_codes", text("Made new recovery codes"))


def _log(user: User, action: str, summary: Text) -> None:
    record_about_user(Actor.of(user), action, summary, user)
