"""Telling the audit log and the arbiter what has happened to an event."""

from collections.abc import Sequence

from accounts.actors import Actor
from accounts.audit import record
from accounts.notices import notify
from common.findings import Text
from tournaments.models import Section

# Spelt out, since `reverse` would make every command import every page. A test keeps them true.
EVENT_PAGE = "/desk/arbiter/events/{}/"
OFFICERS_DESK = "/desk/officer/"


def log_action(
    actor: Actor,
    section: Section,
    action: str,
    summary: Text,
    reason: str = "",
    **details: object,
) -> None:
    """Writes an audit entry about the section."""
    record(
        actor,
        action,
        summary,
        subject=f"tournament:{section.pk}",
        system=section.system,
        authority_path=section.authority.path,
        reason=reason,
        **details,
    )


def notify_arbiter(section: Section, key: str, subject: Text, body: Text) -> None:
    """Sends the section's arbiter a notice, once for each `key`."""
    if section.arbiter:
        link = EVENT_PAGE.format(section.pk)
        notify([section.arbiter], notice_key(section, key), subject, body, link)


def notice_key(section: Section, key: str) -> str:
    """Returns the key under which a notice about the section is stored."""
    return f"{key}:{section.pk}"


def name_for(sections: Sequence[Section]) -> str:
    """Returns what a notice calls these sections of one tournament."""
    return sections[0].name if len(sections) == 1 else sections[0].tournament.name
