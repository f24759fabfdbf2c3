"""The secret in a password-reset link."""

from typing import Any

from allauth.account.forms import EmailAwarePasswordResetTokenGenerator


class ResetLinkGenerator(EmailAwarePasswordResetTokenGenerator):
    """Makes links that also end with the user's sessions, as at a deactivation."""

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}|{user.login_generation}"
