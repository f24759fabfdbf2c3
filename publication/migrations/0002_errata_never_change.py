from django.db import migrations

from ratings_office.schema import AppendOnly


class Migration(migrations.Migration):
    dependencies = [("publication", "0001_initial")]
    operations = [AppendOnly("SignOff"), AppendOnly("Correction"), AppendOnly("Erratum")]
