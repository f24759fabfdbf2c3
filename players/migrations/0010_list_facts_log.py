import time
from typing import Any

from django.db import migrations, models


def begin_log(apps: Any, schema_editor: Any) -> None:
    """Gives a stored register its first row, as registering its players would have."""
    if apps.get_model("players", "Player").objects.exists():
        apps.get_model("players", "ListFactsEdit").objects.create(players=None)


class Migration(migrations.Migration):
    dependencies = [("players", "0009_erasure")]

    operations = [
        migrations.CreateModel(
            name="ListFactsEdit",
            fields=[
                (
                    "id",
                    models.AutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.BigIntegerField(default=time.time_ns)),
                ("players", models.JSONField(null=True)),
            ],
        ),
        migrations.RunPython(begin_log, migrations.RunPython.noop),
    ]
