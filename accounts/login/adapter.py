"""How django-allauth behaves here."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

from accounts.notices import try_to_mail
from common.http.rate_limits import client_address

logger = logging.getLogger("ratings_office.login")


class OfficeAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        logger.warning("Failed log-in from %s", client_address(request))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Sends quietly: an error page would tell a stranger that the address has an account."""
        message = self.render_mail(template_prefix, email, context)
        try_to_mail(email, message.subject, message.body)
