"""Why a task did nothing, kept in its row until a page shows it."""

import msgspec

from common.findings import Finding, Refusal, Text


def encode_refusal(refusal: Refusal) -> str:
    return msgspec.json.encode((refusal.message, refusal.findings)).decode()


def decode_refusal(stored: str) -> Refusal | None:
    if not stored:
        return None
    message, findings = msgspec.json.decode(stored, type=tuple[Text, list[Finding]])
    return Refusal(message, findings)
