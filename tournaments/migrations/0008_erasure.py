from django.db import migrations

from ratings_office.schema import AppendOnly


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_erasure"), ("tournaments", "0007_amendments")]

    operations = [AppendOnly("Amendment", erasable=["reason"])]
