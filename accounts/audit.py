"""The audit log. An action writes its entry in its own transaction."""

import msgspec

from accounts.actors import Actor
from accounts.models import AuditEntry
from ratings_office.findings import Text


def record(
    actor: Actor,
    action: str,
    summary: Text,
    *,
    subject: str = "",
    system: str = "",
    authority_path: str = "",
    reason: str = "",
    **details: object,
) -> AuditEntry:
    """`subject` is like `tournament:12`, `player:P001` or `list:chess-amateur:2025-02-01`."""
    return AuditEntry.objects.create(
        user=actor.user,
        via=actor.via,
        action=action,
        summary=msgspec.to_builtins(summary),
        subject=subject,
        system=system,
        authority_path=authority_path,
        reason=reason,
        details=msgspec.to_builtins(details),
    )
