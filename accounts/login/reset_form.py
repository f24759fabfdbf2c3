"""The form that asks for a new password by mail."""

from typing import Any

from allauth.account import forms
from allauth.core.exceptions import ImmediateHttpResponse
from django.http import HttpRequest
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.login.reset_mail import is_mail_server_down


class ResetPasswordForm(forms.ResetPasswordForm):
    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        """Mails the link, or shows the form again if the mail server cannot be used.

        The server is checked for every address, so the answer does not show which has an account.
        That is done here rather than in `clean`, so that the rate limit comes first.
        """
        if is_mail_server_down():
            message = _(
                "The office cannot send mail at the moment, so no link was sent. "
                "Try again later, or ask your rating officer."
            )
            self.add_error(None, message)
            page = render(request, "account/password_reset.html", {"form": self})
            raise ImmediateHttpResponse(page)
        return super().save(request, **kwargs)
