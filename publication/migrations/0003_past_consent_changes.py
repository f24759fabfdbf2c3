"""Finds past changes of consent in the records' histories, and adds them to the audit log.

It also marks the refusals that a merge brought, so that undoing the merge takes them back.
"""

import json
from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.db import migrations

HOW_BY_ACTION = {"consent": "consent-page", "edit-player": "record", "import-players": "import"}
# A merge stored its correction straight after it had changed the consent.
MERGE_TIME = timedelta(seconds=5)


def mark_merged_refusals(apps: Any, schema_editor: Any) -> None:
    changes = apps.get_model("players", "Change").objects.filter(facts__has_key="consent")
    refusing = apps.get_model("players", "Player").objects.filter(consent="no")
    for merge in apps.get_model("publication", "Correction").objects.filter(kind="merge"):
        request = json.loads(merge.request_json)
        if refusing.filter(number=request["drop"]).exists():
            changes.filter(
                player__number=request["keep"],
                user=merge.user_id,
                reason=merge.reason,
                at__range=(merge.at - MERGE_TIME, merge.at),
            ).update(by_merge=True)


def summary(numbers: list[str], before: str, after: str) -> dict[str, Any]:
    if after == "yes":
        template = "Consent given: %(who)s"
    elif before == "yes":
        template = "Consent withdrawn: %(who)s"
    elif after == "no":
        template = "Consent refused: %(who)s"
    else:
        template = "Consent no longer on record: %(who)s"
    several = {"template": "%(count)s players", "values": {"count": len(numbers)}}
    return {"template": template, "values": {"who": numbers[0] if len(numbers) == 1 else several}}


def log_past_changes(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("accounts", "AuditEntry").objects
    changes = apps.get_model("players", "Change").objects.filter(facts__has_key="consent")
    shared = ("at", "user", "reason", "by_merge", "player__home__path")
    groups = defaultdict(list)
    for row in changes.order_by("pk").values_list("player__number", "facts", *shared):
        number, facts, *group = row
        groups[*group, *facts["consent"]].append(number)
    for (at, user, reason, by_merge, path, before, after), numbers in groups.items():
        # The action wrote its own entry just after the change.
        later = entries.filter(action__in=HOW_BY_ACTION, user=user, at__gte=at)
        cause = later.order_by("pk").first()
        how = HOW_BY_ACTION[cause.action] if cause else "record"
        entries.create(
            at=at,
            user_id=user,
            via=cause.via if cause else "command",
            action="past-consent",
            summary=summary(numbers, before, after),
            subject=f"player:{numbers[0]}" if len(numbers) == 1 else "",
            authority_path=path,
            reason=reason,
            details={
                "how": "merge" if by_merge else how,
                "consent_before": before,
                "consent": after,
                "players": numbers,
            },
        )


class Migration(migrations.Migration):
    dependencies = [
        ("publication", "0002_errata_never_change"),
        ("accounts", "0003_append_only_audit_log"),
        ("players", "0002_change_by_merge"),
    ]
    operations = [
        migrations.RunPython(mark_merged_refusals),
        migrations.RunPython(log_past_changes),
    ]
