import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import players.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Edition",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("counter", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Numbering",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("last", models.IntegerField(default=900000000)),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.CharField(max_length=40, unique=True, verbose_name="Number")),
                ("name", models.CharField(max_length=100, verbose_name="Name")),
                ("sex", models.CharField(choices=[("M", "Male"), ("F", "Female")], max_length=1, verbose_name="Sex")),
                ("birth_year", models.SmallIntegerField(blank=True, null=True, verbose_name="Birth year")),
                ("birth_date", models.DateField(blank=True, null=True, verbose_name="Birth date")),
                ("title", models.CharField(blank=True, max_length=20, verbose_name="Title")),
                (
                    "consent",
                    models.CharField(
                        blank=True,
                        choices=[("", "Not on record"), ("yes", "Given"), ("no", "Refused")],
                        max_length=3,
                        verbose_name="Consent",
                    ),
                ),
                ("fide_id", models.CharField(blank=True, max_length=20, verbose_name="FIDE ID")),
                ("fmjd_id", models.CharField(blank=True, max_length=20, verbose_name="FMJD ID")),
                ("fmjd_100", models.SmallIntegerField(blank=True, null=True, verbose_name="FMJD rating, 100 squares")),
                ("fmjd_64", models.SmallIntegerField(blank=True, null=True, verbose_name="FMJD rating, 64 squares")),
                ("national_rating", models.SmallIntegerField(blank=True, null=True, verbose_name="National rating")),
                ("registrations", models.JSONField(blank=True, default=list, verbose_name="Registration periods")),
                (
                    "home",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="players",
                        to="accounts.authority",
                        verbose_name="Region",
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DistinctPair",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="players.player"
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="players.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("reason", models.TextField(blank=True)),
                ("facts", models.JSONField()),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="changes", to="players.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SearchKey",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "key", "player", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("key", players.models.BytewiseText()),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["fide_id"], name="players_pla_fide_id_027dc6_idx"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["fmjd_id"], name="players_pla_fmjd_id_c04935_idx"),
        ),
        migrations.AddConstraint(
            model_name="distinctpair",
            constraint=models.UniqueConstraint(fields=("first", "second"), name="each_distinct_pair_once"),
        ),
    ]
