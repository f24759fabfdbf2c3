"""Finds a start number that a file gives twice, and names both places."""

from common.findings import Finding, Text, text
from tournaments.validation.contradictions import error


class StartNumbers:
    """The start numbers read so far, each with its place."""

    def __init__(self) -> None:
        self._places: dict[int, Text] = {}

    def add(self, no: int, where: Text) -> list[Finding]:
        """Records a number. Returns an error if an earlier player has it."""
        if no not in self._places:
            self._places[no] = where
            return []
        message = text(
            "The start number %(no)s is given twice: here and at %(place)s. "
            "Give each player a different one.",
            no=no,
            place=self._places[no],
        )
        return [error("doubled-number", message, where)]
