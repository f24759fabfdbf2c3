"""The log-in forms."""

from typing import Any

from allauth.account import forms
from allauth.mfa.base.forms import AuthenticateForm
from django.utils.translation import gettext as _


class LoginForm(forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("User name or e-mail address")
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)


class SecondStepForm(AuthenticateForm):
    def save(self) -> None:
        """Does not note when the code was used. No page shows that, and it would wait to write."""
        self.authenticator.record_usage = lambda: None
        super().save()
