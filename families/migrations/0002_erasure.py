from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("families", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="PrivacyNotice",
            fields=[
                ("language", models.CharField(max_length=10, primary_key=True, serialize=False)),
                ("wording", models.TextField()),
            ],
        ),
    ]
