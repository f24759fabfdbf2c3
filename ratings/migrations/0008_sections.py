"""Renames an approval's event to its section.

The renaming is plain SQL, because Django would rebuild SQLite's tables and lose their triggers.
"""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0007_past_record"),
        ("tournaments", "0005_sections"),
    ]
    operations = [
        migrations.RunSQL(
            [
                "ALTER TABLE ratings_approval RENAME COLUMN tournament_id TO section_id",
            ],
            state_operations=[
                migrations.RenameField("approval", "tournament", "section"),
            ],
        )
    ]
