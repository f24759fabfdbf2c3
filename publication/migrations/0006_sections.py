"""Renames the event of a correction or a query to its section.

The renaming is plain SQL, because Django would rebuild SQLite's tables and lose their triggers.
"""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("publication", "0005_discard_opening_list"),
        ("tournaments", "0005_sections"),
    ]
    operations = [
        migrations.RunSQL(
            [
                "ALTER TABLE publication_correction RENAME COLUMN tournament_id TO section_id",
                "ALTER TABLE publication_query RENAME COLUMN tournament_id TO section_id",
            ],
            state_operations=[
                migrations.RenameField("correction", "tournament", "section"),
                migrations.RenameField("query", "tournament", "section"),
            ],
        )
    ]
