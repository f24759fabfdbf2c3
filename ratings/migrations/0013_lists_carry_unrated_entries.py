from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ratings", "0012_homes_and_ranks_of_lists")]

    # Lists that are already issued keep their rows, and so carry nothing.
    operations = [
        migrations.AddField(
            model_name="ratinglist", name="carries_from", field=models.DateField(null=True)
        )
    ]
