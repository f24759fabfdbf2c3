"""The audit log. An action writes its entry in its own transaction."""

import json
import re
from typing import Any

import msgspec
from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from accounts.actors import Actor
from accounts.models import AuditEntry, Authority, User
from common.findings import Text

SUBJECT = re.compile(r"[a-z]+:\S+")


def record(actor: Actor, action: str, summary: Text, **facts: Any) -> AuditEntry:
    """Writes an entry in the audit log. `facts` are as `new_entry` takes them."""
    entry = new_entry(actor, action, summary, **facts)
    entry.save()
    return entry


def new_entry(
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
    """Returns an entry that is not yet saved.

    `subject` is like `tournament:12`, `player:P001` or `list:chess-amateur:2025-02-01`.
    """
    return AuditEntry(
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


def record_about_user(actor: Actor, action: str, summary: Text, user: User, **details: Any) -> None:
    """Writes an entry whose subject is a user's account."""
    subject = f"user:{user.pk}"
    record(actor, action, summary, subject=subject, authority_path=user.authority.path, **details)


def search_log(actor: Actor, words: str = "") -> QuerySet[AuditEntry]:
    """Returns the entries within an officer's authority and systems, newest first."""
    actor.require_officer(path=actor.authority_path)
    # An entry keeps the path that its authority had before a rename or a merge.
    former = Authority.with_former.filter(actor.covering("became__path"), became__isnull=False)
    within = actor.covering("authority_path")
    if not actor.is_national:
        within |= Q(authority_path__in=former.values("path"))
    entries = AuditEntry.objects.filter(within)
    if actor.systems is not None:
        entries = entries.filter(system__in=["", *actor.systems])
    for word in words.split():
        entries = entries.filter(_about(word) if SUBJECT.fullmatch(word) else _mentioning(word))
    return entries.select_related("user").order_by("-at", "-pk")


def _about(subject: str) -> Q:
    """Returns a filter for the entries about a subject, even as one of many players."""
    kind, _colon, key = subject.partition(":")
    return Q(subject=subject) | _listing_player(key) if kind == "player" else Q(subject=subject)


def _listing_player(number: str) -> Q:
    as_typed = Q(details__players__icontains=json.dumps(number, ensure_ascii=False))
    return as_typed | Q(details__players__icontains=json.dumps(number))


def _mentioning(word: str) -> Q:
    """Returns a filter for the entries that mention a word."""
    # A summary is stored in English, so look in the sentences as the reader sees them.
    templates = AuditEntry.objects.values_list("summary__template", flat=True).distinct()
    matching = [each for each in templates if word.casefold() in gettext(each).casefold()]
    escaped = json.dumps(word)[1:-1]  # As SQLite holds Chinese in JSON.
    return (
        Q(summary__template__in=matching)
        | Q(summary__values__icontains=word)
        | Q(summary__values__icontains=escaped)
        | _listing_player(word)
        | Q(action=word)
        | Q(subject__icontains=word)
        | Q(reason__icontains=word)
        | Q(user__username__icontains=word)
        | Q(user__first_name__icontains=word)
    )
