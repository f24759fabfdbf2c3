"""Loads the JSON in a result file, and refuses what is broken, too deep or self-contradictory."""

import json
from decimal import Decimal
from typing import Any

from common.findings import Refusal, Text, text

MAX_NESTING = 20


def load_json(content: str) -> Any:
    """Returns the document, with its keys in lower case and its numbers as Decimals."""
    try:
        document = json.loads(
            content, parse_float=Decimal, parse_int=Decimal, object_pairs_hook=_build_object
        )
    except json.JSONDecodeError as cause:
        message = text(
            "The JSON is broken at line %(line)s, column %(column)s.",
            line=cause.lineno,
            column=cause.colno,
        )
        raise Refusal(message) from cause
    except ArithmeticError as cause:
        raise Refusal(text("The JSON holds a number that is far too large.")) from cause
    except RecursionError as cause:
        raise Refusal(_too_deep()) from cause
    _check_nesting(document, depth=1)
    return document


def printable(value: object) -> str:
    """Returns a value as text. JSON can spell half a surrogate pair, which cannot be printed."""
    return str(value).encode(errors="replace").decode()


def _build_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        first_value = members.setdefault(key.strip().lower(), value)
        if first_value is not value and first_value != value:  # NaN differs even from itself.
            message = text(
                "One JSON object gives “%(key)s” two values. Keep one.", key=printable(key[:40])
            )
            raise Refusal(message)
    return members


def _check_nesting(value: object, depth: int) -> None:
    if not isinstance(value, dict | list):
        return
    if depth > MAX_NESTING:
        raise Refusal(_too_deep())
    members = value.values() if isinstance(value, dict) else value
    for member in members:
        _check_nesting(member, depth + 1)


def _too_deep() -> Text:
    return text("The JSON is nested more than %(limit)s levels deep.", limit=MAX_NESTING)
