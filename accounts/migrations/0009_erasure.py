from django.db import migrations, models

from ratings_office.schema import AppendOnly


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_rosters"),
    ]

    operations = [
        migrations.CreateModel(
            name="ErasurePermit",
            fields=[
                (
                    "id",
                    models.AutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        AppendOnly("AuditEntry", erasable=["summary", "reason", "details"]),
    ]
