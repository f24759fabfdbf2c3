from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("publication", "0008_suspensions"),
    ]

    operations = [
        migrations.AlterField(
            model_name="correction",
            name="kind",
            field=models.CharField(
                choices=[
                    ("replace", "An event's report was corrected"),
                    ("withdraw", "An event was withdrawn"),
                    ("facts", "A player's details were corrected"),
                    ("opening", "An entry on the opening list was corrected"),
                    ("merge", "Two records of one player were merged"),
                    ("unmerge", "A merge of two records was undone"),
                    ("suspend", "Ranks were corrected, and no rating changed"),
                    ("annul", "Some games were marked as not to be rated"),
                    ("adjust", "The national office made or took back an adjustment"),
                    ("amend", "The rules were amended"),
                ],
                max_length=10,
            ),
        ),
    ]
