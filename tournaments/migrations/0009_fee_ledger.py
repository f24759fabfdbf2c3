"""Gives fee entries their details, and each section its fee and organiser."""

import json
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from django.db import migrations, models

from ratings_office.schema import AppendOnly

# No office could amend a fee before this release.
RELEASED_PERCENTS = {"chess-amateur": 3}


def copy_fees(apps: Any, schema_editor: Any) -> None:
    sections = apps.get_model("tournaments", "Section").objects
    is_followed = models.Q(section__current=models.F("pk")) | models.Q(section__current=None)
    versions = apps.get_model("tournaments", "Submission").objects.filter(is_followed)
    rows = versions.values_list("section", "section__system", "report_json")
    for section, system, report_json in rows.iterator(100):
        report = json.loads(report_json)
        fee = None
        if report.get("entry_fees") is not None and system in RELEASED_PERCENTS:
            fee = Decimal(report["entry_fees"]) * RELEASED_PERCENTS[system] / 100
            fee = fee.quantize(Decimal("0.01"), ROUND_HALF_UP)
        organiser = " ".join((report.get("organiser") or "").split())
        sections.filter(pk=section).update(fee=fee, organiser=organiser)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0008_erasure")]
    operations = [
        migrations.AddField("feepayment", "is_waiver", models.BooleanField(default=False)),
        migrations.AddField("feepayment", "paid_on", models.DateField(null=True)),
        migrations.AddField("feepayment", "payer", models.TextField(blank=True)),
        migrations.AddField("feepayment", "reference", models.TextField(blank=True)),
        migrations.AddField("feepayment", "reason", models.TextField(blank=True)),
        AppendOnly("FeePayment", erasable=["payer", "reference", "reason"]),
        migrations.AddField("section", "fee", models.DecimalField(decimal_places=2, max_digits=12, null=True)),
        migrations.AddField("section", "organiser", models.TextField(blank=True, db_default="")),
        migrations.RunPython(copy_fees, migrations.RunPython.noop),
    ]
