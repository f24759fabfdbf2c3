"""How much one user may learn about masked players in a week, and the log of it.

The counts are kept outside the database, so that a refused or rolled-back request counts too.
Asking the same thing again is free.
"""

import sqlite3
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from hashlib import blake2b

import diskcache
from django.utils import timezone

from accounts.actors import Actor
from accounts.audit import record
from accounts.models import AuditEntry
from common.findings import Refusal, text
from common.http.rate_limits import request_counts

WINDOW = timedelta(days=7)
MOST_DISCLOSURES = 5_000  # An event of 1,000 children, with four namesakes for each.
MOST_GUESSES = 20_000  # Four events of the largest size.
ACTION = "disclose-names"


def count_guesses(actor: Actor, guesses: Iterable[str]) -> None:
    """Counts the descriptions of people that the actor tries on the register, found or not."""
    if actor.is_officer and actor.is_national:
        return  # The national office keeps every record, and has nothing to guess.
    digests = {blake2b(guess.encode(), digest_size=8).hexdigest() for guess in guesses}
    if digests:
        _spend(actor, "guesses", digests, MOST_GUESSES)


def count_disclosures(actor: Actor, numbers: Collection[str]) -> None:
    """Counts and logs the masked players whose names the actor is shown or has confirmed."""
    if numbers:
        _spend(actor, "disclosures", numbers, MOST_DISCLOSURES)
        log_disclosures(actor)


def log_disclosures(actor: Actor) -> None:
    """Logs the counted players that the audit log lacks, including any that a rollback took out."""
    unlogged = set(_spent(actor, "disclosures"))
    if not unlogged:
        return
    entries = AuditEntry.objects.filter(
        action=ACTION, subject=_subject(actor), at__gt=timezone.now() - WINDOW
    )
    for details in entries.values_list("details", flat=True):
        unlogged -= set(details["players"])
    if unlogged:
        record(
            actor,
            ACTION,
            text("Looked up masked players: %(count)s.", count=len(unlogged)),
            subject=_subject(actor),
            authority_path=actor.authority_path,
            players=sorted(unlogged),
        )


def _spend(actor: Actor, kind: str, items: Iterable[str], limit: int) -> None:
    """Counts the items. A look-up that cannot be counted, as on a full disk, is refused."""
    try:
        _add_to_count(actor, kind, items, limit)
    except (OSError, sqlite3.Error, diskcache.Timeout) as cause:
        message = text(
            "The look-up could not be counted (%(cause)s). Nothing was changed.", cause=cause
        )
        raise Refusal(message) from cause


def _add_to_count(actor: Actor, kind: str, items: Iterable[str], limit: int) -> None:
    with request_counts().transact():
        spent = dict.fromkeys(items, timezone.localdate()) | _spent(actor, kind)
        if len(spent) > limit:
            message = text(
                "To protect children's names, one account can look up only so many players in "
                "seven days, and this would pass that limit. Send fewer, add birth years or "
                "numbers, or ask a rating officer."
            )
            raise Refusal(message)
        request_counts().set(_key(actor, kind), spent, expire=WINDOW.total_seconds())


def _spent(actor: Actor, kind: str) -> dict[str, date]:
    """Returns what has been counted within the window, each with the day it was first asked."""
    too_old = timezone.localdate() - WINDOW
    stored = request_counts().get(_key(actor, kind), {})
    return {item: day for item, day in stored.items() if day > too_old}


def _key(actor: Actor, kind: str) -> str:
    return f"{kind} {_subject(actor)}"


def _subject(actor: Actor) -> str:
    return f"user:{actor.user.pk}" if actor.user else actor.via
