from django.db import migrations

from ratings_office.schema import AppendOnly


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_provinces")]
    operations = [AppendOnly("AuditEntry")]
