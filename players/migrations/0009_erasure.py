from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0008_guardian_consent"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="erased_on",
            field=models.DateField(editable=False, null=True),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("erased_on__isnull", False)),
                fields=["erased_on"],
                name="erased_players",
            ),
        ),
    ]
