"""Renames each stored event from a tournament to a section.

The renaming is plain SQL, because Django would rebuild SQLite's tables and lose their triggers.
"""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_private_places"),
        ("players", "0004_registration_unconfirmed"),
        ("tournaments", "0004_of_one_unit"),
        ("ratings", "0007_past_record"),
        ("publication", "0005_discard_opening_list"),
    ]
    operations = [
        migrations.RunSQL(
            [
                "ALTER TABLE tournaments_tournament RENAME TO tournaments_section",
                "ALTER TABLE tournaments_submission RENAME COLUMN tournament_id TO section_id",
                "ALTER TABLE tournaments_feepayment RENAME COLUMN tournament_id TO section_id",
            ],
            state_operations=[
                migrations.RenameModel("Tournament", "Section"),
                migrations.RemoveConstraint("submission", "each_version_once"),
                migrations.RemoveConstraint("submission", "one_draft"),
                migrations.RenameField("submission", "tournament", "section"),
                migrations.RenameField("feepayment", "tournament", "section"),
                migrations.AddConstraint(
                    "submission",
                    models.UniqueConstraint(
                        fields=("section", "version"), name="each_version_once"
                    ),
                ),
                migrations.AddConstraint(
                    "submission",
                    models.UniqueConstraint(
                        fields=("section",), condition=models.Q(submitted_at=None), name="one_draft"
                    ),
                ),
                migrations.AlterField(
                    "section",
                    "arbiter",
                    models.ForeignKey(
                        "accounts.user", models.PROTECT, null=True, related_name="sections"
                    ),
                ),
            ],
        )
    ]
