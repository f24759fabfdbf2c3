from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial")]
    operations = [migrations.AddField("change", "by_merge", models.BooleanField(db_default=False))]
