"""Keeps an archive between its upload and its loading."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0009_appearances_of_earlier_events"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="StagedArchive",
            fields=[
                (
                    "id",
                    models.AutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("system", models.CharField(max_length=30)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("reading", "Reading"),
                            ("open", "Open"),
                            ("loading", "Loading"),
                            ("loaded", "Loaded"),
                        ],
                        default="reading",
                        max_length=10,
                    ),
                ),
                ("bundle", models.CharField(max_length=32)),
                ("facts", models.JSONField(default=dict)),
                ("dates", models.JSONField(default=dict)),
                ("set_aside", models.JSONField(default=list)),
                ("answers", models.JSONField(default=dict)),
                ("reason", models.TextField(default="")),
                ("survey_json", models.TextField(default="")),
                ("refusal_json", models.TextField(default="")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("changed_at", models.DateTimeField(auto_now=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
