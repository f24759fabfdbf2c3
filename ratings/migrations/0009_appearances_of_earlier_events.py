"""Changes no table. The rows are added by the rebuild `appearances`."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0005_clubs_and_appearances"),
        ("ratings", "0008_sections"),
    ]
