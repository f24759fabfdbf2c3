"""The audit log. An action writes its entry in its own transaction."""

import json
import re

import msgspec
from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from accounts.actors import Actor
from accounts.models import AuditEntry
from common.findings import Text

SUBJECT = re.compile(r"[a-z]+:\S+")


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


def search_log(actor: Actor, words: str = "") -> QuerySet[AuditEntry]:
    """The entries within an officer's authority and systems, newest first."""
    actor.require_officer(path=actor.authority_path)
    entries = AuditEntry.objects.filter(actor.covering("authority_path"))
    if actor.systems is not None:
        entries = entries.filter(system__in=["", *actor.systems])
    for word in words.split():
        entries = entries.filter(Q(subject=word) if SUBJECT.fullmatch(word) else _mentioning(word))
    return entries.select_related("user").order_by("-pk")


def _mentioning(word: str) -> Q:
    """A summary is stored in English, so the word is looked for in the sentences as the reader sees them."""
    templates = AuditEntry.objects.values_list("summary__template", flat=True).distinct()
    return (
        Q(
            summary__template__in=[
                each for each in templates if word.casefold() in gettext(each).casefold()
            ]
        )
        | Q(summary__values__icontains=word)
        | Q(summary__values__icontains=json.dumps(word)[1:-1])  # As SQLite holds Chinese in JSON.
        | Q(action=word)
        | Q(subject__icontains=word)
        | Q(reason__icontains=word)
        | Q(user__username__icontains=word)
        | Q(user__first_name__icontains=word)
    )
