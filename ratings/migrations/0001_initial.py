import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0001_initial"),
        ("tournaments", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="System",
            fields=[
                ("code", models.CharField(max_length=30, primary_key=True, serialize=False)),
                ("live_from", models.DateField(null=True)),
                ("held", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Approval",
            fields=[
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="approval",
                        serialize=False,
                        to="tournaments.tournament",
                    ),
                ),
                ("system", models.CharField(max_length=30)),
                ("list_date", models.DateField()),
                ("end", models.DateField()),
                ("start", models.DateField()),
                ("name", models.CharField(max_length=200)),
                ("digest", models.CharField(max_length=64)),
                ("event_json", models.TextField()),
                ("report_checksum", models.CharField(max_length=64)),
                ("reasons", models.JSONField(default=dict)),
                ("approved_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("own_report", models.BooleanField(default=False)),
                (
                    "approved_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "submission",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tournaments.submission"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="EventResult",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "approval", "no", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("no", models.IntegerField()),
                ("figures", models.TextField()),
                (
                    "approval",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="ratings.approval",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="players.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PairingProgram",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("system", models.CharField(max_length=30)),
                ("name", models.CharField(max_length=100)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("system", "name"), name="each_program_once")],
            },
        ),
        migrations.CreateModel(
            name="RatingList",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("system", models.CharField(max_length=30)),
                ("date", models.DateField()),
                ("is_opening", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("system", "date"), name="each_list_once")],
            },
        ),
        migrations.CreateModel(
            name="ListEntry",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "rating_list", "player", "layer", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("layer", models.SmallIntegerField()),
                ("status", models.CharField(max_length=8)),
                ("rating", models.SmallIntegerField(null=True)),
                ("games", models.IntegerField()),
                ("last_played", models.DateField()),
                ("female", models.BooleanField()),
                ("previous", models.SmallIntegerField(null=True)),
                ("rule", models.CharField(max_length=20)),
                ("memory", models.TextField()),
                ("working", models.TextField()),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "rating_list",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ratings.ratinglist",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("layer", models.PositiveSmallIntegerField()),
                ("number", models.PositiveSmallIntegerField()),
                ("issued_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("checksum", models.CharField(max_length=64)),
                ("active", models.IntegerField()),
                ("inactive", models.IntegerField()),
                ("removed", models.IntegerField()),
                ("counts", models.JSONField()),
                (
                    "rating_list",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="revisions", to="ratings.ratinglist"
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="approval",
            index=models.Index(fields=["system", "list_date"], name="ratings_app_system_523549_idx"),
        ),
        migrations.AddIndex(
            model_name="listentry",
            index=models.Index(fields=["rating_list", "-rating", "player"], name="entries_by_rating"),
        ),
        migrations.AddIndex(
            model_name="listentry",
            index=models.Index(
                condition=models.Q(("layer__gt", 1)), fields=["rating_list", "layer"], name="revised_entries"
            ),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(fields=("rating_list", "layer"), name="each_layer_once"),
        ),
    ]
