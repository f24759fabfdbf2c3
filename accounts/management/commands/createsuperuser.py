from typing import Any

from common.commands import OfficeCommand
from common.findings import Refusal, text


class Command(OfficeCommand):
    """Takes the place of Django's, which would fail on a user's authority."""

    needs_database = False

    def handle(self, *args: Any, **options: Any) -> None:
        raise Refusal(
            text(
                "The office has no superuser. Use `serve` for the first account, or `invite` for another."
            )
        )
