"""Gives each fee that was marked as paid its amount: the fee as it stood on that day."""

import json
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from django.db import migrations

RELEASED_PERCENTS = {"chess-amateur": 3}


def fee_of(tournament: Any, submission: Any) -> Decimal | None:
    entry_fees = json.loads(submission.report_json).get("entry_fees") if submission else None
    if entry_fees is None or tournament.system not in RELEASED_PERCENTS:
        return None
    fee = Decimal(entry_fees) * RELEASED_PERCENTS[tournament.system] / 100
    return fee.quantize(Decimal("0.01"), ROUND_HALF_UP)


def record_amounts(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects
    entries = apps.get_model("accounts", "AuditEntry").objects.filter(action="fee")
    # One without a report owes nothing yet, and must still be possible to discard.
    tournaments.filter(current=None).update(fee_paid=False)
    for tournament in tournaments.filter(fee_paid=True):
        entry = entries.filter(subject=f"tournament:{tournament.pk}").latest("pk")
        versions = tournament.submissions.filter(submitted_at__lte=entry.at)
        amount = fee_of(tournament, versions.order_by("version").last())
        tournament.fee_payments.create(
            amount=amount, recorded_by_id=entry.user_id, recorded_at=entry.at
        )
        if (fee_of(tournament, tournament.current) or 0) > (amount or 0):
            tournaments.filter(pk=tournament.pk).update(fee_paid=False)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_fee_payments"), ("accounts", "0001_initial")]
    operations = [migrations.RunPython(record_amounts, migrations.RunPython.noop)]
