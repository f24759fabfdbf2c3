import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

from ratings_office.schema import AppendOnly


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0006_tournaments"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Amendment",
            fields=[
                (
                    "id",
                    models.AutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("system", models.CharField(max_length=30)),
                ("start", models.DateField(null=True)),
                ("values_json", models.TextField()),
                ("reason", models.TextField()),
                ("entered_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "entered_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        AppendOnly("Amendment"),
    ]
