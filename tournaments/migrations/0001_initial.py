import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("version", models.PositiveSmallIntegerField()),
                ("edits", models.PositiveIntegerField(default=0)),
                ("digest", models.CharField(db_index=True, max_length=64)),
                ("source_digest", models.CharField(blank=True, db_index=True, max_length=64)),
                ("sample", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("submitted_at", models.DateTimeField(null=True)),
                ("returned_at", models.DateTimeField(null=True)),
                ("return_comment", models.TextField(blank=True)),
                ("originals_json", models.TextField(default="[]")),
                ("file_notes_json", models.TextField(default="[]")),
                ("links_json", models.TextField(default="{}")),
                ("report_json", models.TextField()),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "submitted_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("system", models.CharField(max_length=30)),
                ("name", models.CharField(max_length=200)),
                ("start", models.DateField(null=True)),
                ("end", models.DateField(null=True)),
                ("level", models.CharField(blank=True, max_length=15)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("announced", "Announced"),
                            ("draft", "Draft"),
                            ("submitted", "Awaiting approval"),
                            ("returned", "Returned"),
                            ("approved", "Approved"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=10,
                    ),
                ),
                ("first_submitted_at", models.DateTimeField(null=True)),
                ("fee_due", models.BooleanField(default=False)),
                ("fee_paid", models.BooleanField(default=False)),
                ("announcement_json", models.TextField(blank=True)),
                ("expected_players", models.PositiveSmallIntegerField(null=True)),
                ("rules_digest", models.CharField(blank=True, max_length=64)),
                ("rules_name", models.CharField(blank=True, max_length=200)),
                (
                    "arbiter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournaments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "authority",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.authority"
                    ),
                ),
                (
                    "current",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.submission",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="submission",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="submissions", to="tournaments.tournament"
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["system", "end"], name="tournaments_system_1a5552_idx"),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["state", "end"], name="tournaments_state_94ed42_idx"),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("fee_due", True), ("fee_paid", False)), fields=["end"], name="unpaid_fees"
            ),
        ),
        migrations.AddConstraint(
            model_name="submission",
            constraint=models.UniqueConstraint(fields=("tournament", "version"), name="each_version_once"),
        ),
        migrations.AddConstraint(
            model_name="submission",
            constraint=models.UniqueConstraint(
                condition=models.Q(("submitted_at", None)), fields=("tournament",), name="one_draft"
            ),
        ),
    ]
