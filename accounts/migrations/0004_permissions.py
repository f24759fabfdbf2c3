from functools import partial

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_append_only_audit_log"),
    ]

    operations = [
        migrations.AddField(
            model_name="invitation",
            name="all_systems",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="invitation",
            name="permissions",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="user",
            name="all_systems",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="user",
            name="delegated",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="user",
            name="login_generation",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="user",
            name="permissions",
            field=models.JSONField(default=partial(list, ["register", "approval", "money"])),
        ),
    ]
