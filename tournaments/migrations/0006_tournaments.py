"""Makes each stored event a tournament of one section, with the same id."""

from typing import Any

from django.core.management.color import no_style
from django.db import migrations, models

MOVED = "name, first_submitted_at, rules_digest, rules_name"


def make_tournaments(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    schema_editor.execute(
        f"INSERT INTO tournaments_tournament (id, {MOVED}) "
        f"SELECT id, {MOVED} FROM tournaments_section"
    )
    schema_editor.execute("UPDATE tournaments_section SET tournament_id = id")
    model = apps.get_model("tournaments", "Tournament")
    for statement in connection.ops.sequence_reset_sql(no_style(), [model]):
        schema_editor.execute(statement)
    if connection.vendor == "postgresql":
        # It cannot alter a table that has checks still to run.
        connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_sections")]
    operations = [
        migrations.CreateModel(
            name="Tournament",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("first_submitted_at", models.DateTimeField(null=True)),
                ("rules_digest", models.CharField(blank=True, max_length=64)),
                ("rules_name", models.CharField(blank=True, max_length=200)),
            ],
        ),
        migrations.AddField(
            "section",
            "tournament",
            models.ForeignKey("tournaments.tournament", models.PROTECT, null=True, related_name="sections"),
        ),
        migrations.RunPython(make_tournaments),
        migrations.AlterField(
            "section",
            "tournament",
            models.ForeignKey("tournaments.tournament", models.PROTECT, related_name="sections"),
        ),
        migrations.AddField("section", "title", models.CharField(blank=True, max_length=200)),
        migrations.AddField("section", "position", models.PositiveSmallIntegerField(default=1)),
        migrations.RemoveField("section", "first_submitted_at"),
        migrations.RemoveField("section", "rules_digest"),
        migrations.RemoveField("section", "rules_name"),
        migrations.AddConstraint(
            "section",
            models.UniqueConstraint(
                fields=("tournament", "position", "system"), name="each_group_once_in_a_system"
            ),
        ),
    ]
