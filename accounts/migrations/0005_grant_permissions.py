"""Gives existing accounts their permissions, and ends the access that a reactivation revived."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import Max

RELEASED_SYSTEMS = {"chess-amateur", "chess-local", "draughts-100", "draughts-64"}
INVITATION_LASTS = timedelta(days=7)


def grant_permissions(apps: Any, schema_editor: Any) -> None:
    for model in ("User", "Invitation"):
        for holder in apps.get_model("accounts", model).objects.select_related("authority"):
            if holder.role != "officer":
                holder.permissions = []
            elif holder.authority.path:
                holder.permissions = ["register", "approval"]
            else:
                holder.permissions = ["register", "approval", "money"]
                holder.all_systems = RELEASED_SYSTEMS.issubset(holder.systems)
            holder.save(update_fields=["permissions", "all_systems"])


def end_old_access(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("accounts", "AuditEntry").objects.filter(action="deactivate_user")
    for subject, ended_at in entries.values_list("subject").annotate(Max("at")):
        user = int(subject.removeprefix("user:"))
        apps.get_model("accounts", "User").objects.filter(pk=user).update(login_generation=1)
        tokens = apps.get_model("accounts", "ApiToken").objects.filter(user=user)
        tokens.filter(created_at__lte=ended_at).delete()
        invitations = apps.get_model("accounts", "Invitation").objects.filter(invited_by=user)
        invitations.filter(expires_at__lte=ended_at + INVITATION_LASTS).delete()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_permissions")]
    operations = [
        migrations.RunPython(grant_permissions, migrations.RunPython.noop),
        migrations.RunPython(end_old_access, migrations.RunPython.noop),
    ]
