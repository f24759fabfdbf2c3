"""Writes every change of consent to the audit log, where the player's own officers find it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from accounts.actors import Actor
from accounts.audit import new_entry
from accounts.models import AuditEntry, Authority
from common.findings import Text, text
from players.models import Player
from players.new_player import PlayerRecord
from players.storing import EditedPlayer

How = Literal[
    "registration", "record", "consent-page", "import", "report", "merge", "unmerge", "family"
]

WAYS: dict[How, Text] = {
    "registration": text("On registration"),
    "record": text("By an edit of the record"),
    "consent-page": text("On the consent page"),
    "import": text("By an import"),
    "report": text("By an approved report"),
    "merge": text("By a merge"),
    "unmerge": text("By undoing a merge"),
    "family": text("Through the family's link"),
}


class ConsentGroup(NamedTuple):
    """What the players of one entry share."""

    home_id: int
    before: str
    after: str


def log_first_consents(
    actor: Actor, players: Iterable[PlayerRecord], how: How, reason: str = ""
) -> None:
    """Logs the consent or refusal with which new records begin."""
    groups = defaultdict(list)
    for player in players:
        if player.consent:
            groups[ConsentGroup(player.home_id, "", str(player.consent))].append(player.number)
    _log_groups(actor, groups, how, reason)


def log_consent_changes(
    actor: Actor, edits: Iterable[EditedPlayer], how: How, reason: str = ""
) -> None:
    """Writes one entry for each home authority and kind of change among the edits."""
    groups = defaultdict(list)
    for player, changes in edits:
        if "consent" in changes:
            before, after = changes["consent"]
            groups[ConsentGroup(player.home_id, str(before), str(after))].append(player.number)
    _log_groups(actor, groups, how, reason)


def _log_groups(actor: Actor, groups: dict[ConsentGroup, list[str]], how: How, reason: str) -> None:
    if not groups:
        return
    homes = Authority.objects.filter(pk__among={group.home_id for group in groups})
    paths = dict(homes.values_list("pk", "path"))
    entries = []
    for group, numbers in groups.items():
        entry = new_entry(
            actor,
            "consent",
            summarise_consent(numbers, group.before, group.after),
            subject=f"player:{numbers[0]}" if len(numbers) == 1 else "",
            authority_path=paths[group.home_id],
            reason=reason,
            how=how,
            consent_before=group.before,
            consent=group.after,
            players=numbers,
        )
        entries.append(entry)
    AuditEntry.objects.bulk_create(entries)


def summarise_consent(numbers: list[str], before: str, after: str) -> Text:
    who = numbers[0] if len(numbers) == 1 else text("%(count)s players", count=len(numbers))
    if after == Player.Consent.GIVEN:
        return text("Consent given: %(who)s", who=who)
    if before == Player.Consent.GIVEN:
        return text("Consent withdrawn: %(who)s", who=who)
    if after == Player.Consent.REFUSED:
        return text("Consent refused: %(who)s", who=who)
    return text("Consent no longer on record: %(who)s", who=who)


def consent_sentence(number: str, before: str, after: str) -> Text:
    """Says what a correction does to a player's consent, in the reader's language."""
    return text(
        "The consent of %(id)s changes from “%(before)s” to “%(after)s”.",
        id=number,
        before=Player.Consent(before).label,
        after=Player.Consent(after).label,
    )
