"""The app's configuration."""

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        # They connect to signals.
        from accounts.login import last_log_in, lock_outs, security_log  # noqa: F401
