"""Repairs what approved reports left: unconfirmed players, and cards in events' names."""

from importlib import import_module
from typing import Any

from django.db import migrations

cards = import_module("ratings.migrations.0004_cards_and_impossible_births")


def mark_unconfirmed_players(apps: Any, schema_editor: Any) -> None:
    approvals = apps.get_model("ratings", "Approval").objects.values_list("pk", "reasons")
    confirmed = {f"tournament:{pk}" for pk, why in approvals if "newcomer-registration" in why}
    entries = apps.get_model("accounts", "AuditEntry").objects.filter(action="register")
    players = apps.get_model("players", "Player").objects
    for entry in entries.filter(reason__startswith="tournament:"):
        if entry.reason not in confirmed:
            added = players.filter(number__in=entry.details["players"])
            added.update(registration_unconfirmed=True)


def clean_event_names(apps: Any, schema_editor: Any) -> None:
    for model in (("tournaments", "Tournament"), ("ratings", "Approval")):
        events = apps.get_model(*model).objects
        for pk, name in list(events.values_list("pk", "name")):
            if cards.without_card(name) != name:
                events.filter(pk=pk).update(name=cards.without_card(name))
                cards.raise_edition(apps)
    # PostgreSQL alters no table while checks on its rows are deferred, as they are in a restore.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_private_places"),
        ("players", "0004_registration_unconfirmed"),
        ("ratings", "0005_discard_opening_list"),
        ("tournaments", "0004_of_one_unit"),
    ]
    operations = [
        migrations.RunPython(mark_unconfirmed_players),
        migrations.RunPython(clean_event_names),
    ]
