"""Changes no table. The keys are renewed by the rebuild `search-keys`."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("players", "0002_change_by_merge")]
