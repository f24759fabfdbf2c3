from django.db import migrations

from ratings_office.schema import AppendOnly


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_erasure"), ("publication", "0009_amendment_kind")]

    operations = [AppendOnly("Correction", erasable=["reason", "request_json"])]
