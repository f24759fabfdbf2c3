"""The counter that dates everything public."""

from django.db import connection
from django.db.models import F
from django.utils import timezone

from players.models import Edition

# Compiling this through the ORM would take longer than all the rest of a hit.
READ_EDITION = f"SELECT counter FROM {Edition._meta.db_table}"


def current_edition() -> int:
    return Edition.objects.values_list("counter", flat=True).first() or 0


def raise_edition() -> None:
    """Call it last in a transaction that changes what the public sees: it holds its row until the commit."""
    while not Edition.objects.update(counter=F("counter") + 1):
        Edition.objects.get_or_create(pk=1)


def public_stamp() -> str:
    """Changes whenever anything public may have. Read it before the data, so that old data never gets a new stamp."""
    with connection.cursor() as cursor:
        cursor.execute(READ_EDITION)
        row = cursor.fetchone()
    return f"{row[0] if row else 0}-{timezone.localdate()}"
