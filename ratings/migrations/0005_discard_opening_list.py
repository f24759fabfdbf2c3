from django.db import migrations, models

from ratings_office.schema import DISCARDABLE_LISTS, AppendOnly


class Migration(migrations.Migration):
    dependencies = [("ratings", "0004_cards_and_impossible_births")]
    operations = [
        migrations.CreateModel(
            name="DiscardPermit",
            fields=[("list_id", models.BigIntegerField(primary_key=True, serialize=False))],
        ),
        AppendOnly("RatingList", deletable=f"OLD.id IN ({DISCARDABLE_LISTS})"),
        AppendOnly("Revision", deletable=f"OLD.rating_list_id IN ({DISCARDABLE_LISTS})"),
        AppendOnly("ListEntry", deletable=f"OLD.rating_list_id IN ({DISCARDABLE_LISTS})"),
    ]
