"""The notes that name the columns and lines of a table that were not read."""

import re
from collections.abc import Iterable, Iterator, Mapping

from common.findings import Finding, Text, text
from common.spreadsheets.reading import column_letters
from tournaments.formats.tables.titles import is_furniture
from tournaments.validation.contradictions import note

MAX_LINES_SHOWN = 10

_LONG_NUMBER = re.compile(r"\d{7,}")  # A telephone or identity-card number is not quoted.


def column_label(column: int, header: str) -> str:
    letters = column_letters(column)
    return f"{letters} ({header[:40]})" if header else letters


def unread_columns_note(labels: Iterable[str], where: Text) -> Finding:
    message = text("These columns were not read: %(columns)s.", columns=", ".join(labels))
    return note("unread-columns", message, where)


def name_unread_lines(places: Mapping[str, Text]) -> Iterator[Finding]:
    """Yields one note for the lines, given with their places. A site's own are passed over."""
    lines = [line for line in places if not is_furniture(line)]
    shown = ["“" + _LONG_NUMBER.sub("…", line)[:40] + "”" for line in lines[:MAX_LINES_SHOWN]]
    if len(lines) > MAX_LINES_SHOWN:
        shown.append(f"… (+{len(lines) - MAX_LINES_SHOWN})")
    if lines:
        message = text("These lines were not read: %(lines)s.", lines=", ".join(shown))
        yield note("unread-lines", message, places[lines[0]])
