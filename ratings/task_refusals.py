"""Why a task did nothing, kept in its row until a page shows it."""

import msgspec
from django.core.exceptions import PermissionDenied

from accounts.actors import NotPermitted
from common.findings import Finding, Refusal, Text, text


def as_refusal(error: Refusal | PermissionDenied) -> Refusal:
    """Puts a denial into words, since a task has no page to refuse."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, NotPermitted):
        return Refusal(error.message)
    return Refusal(text("This needs a rating officer of that authority and system."))


def encode_refusal(refusal: Refusal) -> str:
    return msgspec.json.encode((refusal.message, refusal.findings)).decode()


def decode_refusal(stored: str) -> Refusal | None:
    if not stored:
        return None
    message, findings = msgspec.json.decode(stored, type=tuple[Text, list[Finding]])
    return Refusal(message, findings)
