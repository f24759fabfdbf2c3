"""Notes what an office of the first format lacks. `operations/upgrades/` rebuilds it."""

from typing import Any

from django.db import migrations, models


def note_rebuilds(apps: Any, schema_editor: Any) -> None:
    owed = apps.get_model("common", "OwedRebuild").objects
    for name in ("search-keys", "levels-of-places", "events-of-one-unit", "appearances"):
        owed.create(name=name)


class Migration(migrations.Migration):
    initial = True
    operations = [
        migrations.CreateModel(
            name="OwedRebuild",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=50, unique=True)),
            ],
        ),
        migrations.RunPython(note_rebuilds, migrations.RunPython.noop),
    ]
