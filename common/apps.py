"""The app's configuration."""

from django.apps import AppConfig


class CommonConfig(AppConfig):
    name = "common"

    def ready(self) -> None:
        from common.db import bulk  # noqa: F401 - registers the `among` lookup
