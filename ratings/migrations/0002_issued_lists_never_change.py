from django.db import migrations

from ratings_office.schema import AppendOnly


class Migration(migrations.Migration):
    dependencies = [("ratings", "0001_initial")]
    operations = [AppendOnly("RatingList"), AppendOnly("Revision"), AppendOnly("ListEntry")]
