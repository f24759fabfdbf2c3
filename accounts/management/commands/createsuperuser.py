from typing import Any

from ratings_office.commands import OfficeCommand
from ratings_office.findings import Refusal, text


class Command(OfficeCommand):
    """Takes the place of Django's, which would fail on a user's authority."""

    needs_database = False

    def handle(self, *args: Any, **options: Any) -> None:
        raise Refusal(text("The office has no superuser. Use `serve` for the first account, or `invite` for another."))
