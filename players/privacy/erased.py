"""What stands in place of an erased player's name."""

import re

from common.findings import Text, text

_BARE_NAME = re.compile(r"#(?=.*\d)[!-~]+")


def bare_name(number: str) -> str:
    return f"#{number}"


def is_bare_name(name: str) -> bool:
    """Says whether a name is only a number, and so needs no mask."""
    return _BARE_NAME.fullmatch(name) is not None


def erased_message(number: str) -> Text:
    return text("The personal details of %(id)s were erased, so the record is closed.", id=number)
