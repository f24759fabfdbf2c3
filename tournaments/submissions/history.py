"""Telling the audit log and the arbiter what has happened to an event."""

from accounts.actors import Actor
from accounts.audit import record
from accounts.notices import notify
from common.findings import Text
from tournaments.models import Tournament

# Spelt out, since `reverse` would make every command import every page. A test keeps them true.
EVENT_PAGE = "/desk/arbiter/events/{}/"
OFFICERS_DESK = "/desk/officer/"


def log_action(
    actor: Actor,
    tournament: Tournament,
    action: str,
    summary: Text,
    reason: str = "",
    **details: object,
) -> None:
    """Writes an audit entry about the tournament."""
    record(
        actor,
        action,
        summary,
        subject=f"tournament:{tournament.pk}",
        system=tournament.system,
        authority_path=tournament.authority.path,
        reason=reason,
        **details,
    )


def notify_arbiter(tournament: Tournament, key: str, subject: Text, body: Text) -> None:
    """Sends the tournament's arbiter a notice, once for each `key`."""
    if tournament.arbiter:
        link = EVENT_PAGE.format(tournament.pk)
        notify([tournament.arbiter], notice_key(tournament, key), subject, body, link)


def notice_key(tournament: Tournament, key: str) -> str:
    """Returns the key under which a notice about the tournament is stored."""
    return f"{key}:{tournament.pk}"
