"""The audit log has each change of a password or of two-step log-in."""

import time

import pytest
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.urls import reverse

from accounts.models import AuditEntry
from tests.conftest import PASSWORD


@pytest.mark.django_db(transaction=True)  # django-allauth signals on commit.
def test_changes_to_a_log_in_are_logged(arbiter, client):
    client.post(reverse("account_login"), {"login": "arbiter", "password": PASSWORD})
    client.post(reverse("account_reauthenticate"), {"password": PASSWORD})
    secret = client.get(reverse("mfa_activate_totp")).context["form"].secret
    code = format_hotp_value(hotp_value(secret, int(time.time()) // 30))
    client.post(reverse("mfa_activate_totp"), {"code": code})
    client.post(reverse("mfa_deactivate_totp"))
    new = "another long password"
    typed = {"oldpassword": PASSWORD, "password1": new, "password2": new}
    client.post(reverse("account_change_password"), typed)
    entries = AuditEntry.objects.filter(user=arbiter, authority_path="广东").order_by("pk")
    actions = [entry.action for entry in entries]
    assert actions == ["two_step_on", "recovery_codes", "two_step_off", "change_password"]
