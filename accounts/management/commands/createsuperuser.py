"""Replaces Django's `createsuperuser`, which would fail on a user's authority."""

from typing import Any

from common.commands import OfficeCommand
from common.findings import Refusal, text


class Command(OfficeCommand):
    needs_database = False

    def handle(self, *args: Any, **options: Any) -> None:
        raise Refusal(
            text(
                "The office has no superuser. "
                "Use `serve` for the first account, or `invite` for another."
            )
        )
