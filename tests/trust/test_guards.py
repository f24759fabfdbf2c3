"""What the database itself refuses, when it is asked in plain SQL."""

import pytest
from django.db import IntegrityError, connection, transaction

from accounts.models import AuditEntry
from publication.models import Correction, Erratum, SignOff
from publication.verification import verify
from ratings.models import ListEntry, RatingList, Revision
from tests.office import AMATEUR, player
from tests.trust.scene import TODAY, set_scene
from tournaments.models import FeePayment


@pytest.fixture(autouse=True)
def _scene(arbiter_actor, officer_actor, set_today):
    set_today(TODAY)
    set_scene("广东/深圳", arbiter_actor, officer_actor)
    # While checks are pending, PostgreSQL would refuse to truncate for that reason instead.
    connection.check_constraints()


def test_no_row_of_an_issued_list_its_history_or_the_audit_log_can_be_changed_or_deleted():
    lists = (RatingList, Revision, ListEntry, SignOff, Correction, Erratum)
    for model in (*lists, AuditEntry, FeePayment):
        table = model._meta.db_table
        column = connection.ops.quote_name(model._meta.concrete_fields[-1].column)
        statements = [f"UPDATE {table} SET {column} = {column}", f"DELETE FROM {table}"]
        statements += [f"TRUNCATE {table} CASCADE"] if connection.vendor == "postgresql" else []
        for statement in statements:
            with (
                pytest.raises(IntegrityError, match=f"{table} is append-only"),
                transaction.atomic(),
            ):
                connection.cursor().execute(statement)


@pytest.mark.parametrize("layer", [1, 2, 3])
@pytest.mark.parametrize("day", ["2025-01-01", "2025-04-01"])
def test_verify_finds_a_row_that_was_added_to_an_issued_list(day, layer):
    entry = ListEntry.objects.filter(rating_list__system=AMATEUR, rating_list__date=day).first()
    assert verify() == []
    entry.player, entry.layer = player("0011"), layer
    entry.save(force_insert=True)
    assert "checksum" in {finding.code for finding in verify()}
