"""How django-allauth behaves here."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.login.reset_mail import queue_reset_mail
from accounts.models import User
from common.http.rate_limits import client_address

logger = logging.getLogger("ratings_office.login")

LOCKED_OUT = "too_many_login_attempts"
LOCK_OUT_MINUTES = 5  # The longest window of django-allauth's limit on failed log-ins.


class OfficeAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        logger.warning("Failed log-in from %s", client_address(request))

    def validation_error(self, code: str, *args: Any) -> ValidationError:
        """Returns django-allauth's error, except that a lock-out says how long it lasts."""
        if code != LOCKED_OUT:
            return super().validation_error(code, *args)
        message = _("Too many failed attempts. Wait %(minutes)s minutes, and then try again.")
        return ValidationError(message % {"minutes": LOCK_OUT_MINUTES}, code=code)

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """Refuses a password during a lock-out, and names the way out."""
        try:
            super().pre_authenticate(request, **credentials)
        except ValidationError as lock_out:
            advice = _("A new password, set through a reset link, ends the wait.")
            raise ValidationError(f"{lock_out.message} {advice}", code=LOCKED_OUT) from lock_out

    def forget_failed_logins(self, request: HttpRequest, user: User) -> None:
        """Forgets the wrong passwords, under each name with which the user can log in."""
        for login in (user.username, user.email):
            self._delete_login_attempts_cached_email(request, username=login)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        message = self.render_mail(template_prefix, email, context)
        queue_reset_mail(email, str(message.subject), str(message.body))
