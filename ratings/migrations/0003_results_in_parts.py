"""Splits each stored result's 24 fields into the result, its change and its first rating."""

import json
from typing import Any

from django.db import migrations

OLD_FIELDS = (
    "no player female kept basis rating start counted uncounted halves method average own "
    "difference expectancy expected factors change rule first_rating standard percentage dp field"
)
RESULT = "no player female kept basis rating counted uncounted start"
RATING_CHANGE = "method own average difference expectancy expected halves factors change"
FIRST_RATING = "method first_rating halves percentage dp average field standard"
EVENTS_AT_ONCE = 200


def in_parts(figures: str) -> str:
    old = dict(zip(OLD_FIELDS.split(), json.loads(figures), strict=True))

    def pick(fields: str) -> list[Any]:
        return [old[name] for name in fields.split()]

    rating_change = None if old["change"] is None else pick(RATING_CHANGE)
    first_rating = None if old["first_rating"] is None else pick(FIRST_RATING)
    new = [*pick(RESULT), rating_change, first_rating, old["rule"]]
    return json.dumps(new, separators=(",", ":"))


def split_results(apps: Any, schema_editor: Any) -> None:
    events = list(apps.get_model("ratings", "Approval").objects.values_list("pk", flat=True))
    results = apps.get_model("ratings", "EventResult").objects
    for first in range(0, len(events), EVENTS_AT_ONCE):
        rows = results.filter(approval__in=events[first : first + EVENTS_AT_ONCE])
        updates = [
            (in_parts(figures), event, no)
            for event, no, figures in rows.values_list("approval", "no", "figures")
        ]
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany(
                'UPDATE ratings_eventresult SET figures = %s WHERE approval_id = %s AND "no" = %s',
                updates,
            )


class Migration(migrations.Migration):
    dependencies = [("ratings", "0002_issued_lists_never_change")]
    operations = [migrations.RunPython(split_results)]
