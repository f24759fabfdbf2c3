"""The edition: a counter that rises whenever something public changes."""

from django.db import connection
from django.db.models import F
from django.utils import timezone

from players.models import Edition


def current_edition() -> int:
    # This is a cached page's only query. Through the ORM, the whole request takes 60% longer.
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT counter FROM {Edition._meta.db_table}")
        [counter] = cursor.fetchone() or [0]
    return counter


def raise_edition() -> None:
    """Outdates every cached copy of what the public sees.

    Call it last in the transaction that makes the change: it locks its row until the commit.
    """
    while not Edition.objects.update(counter=F("counter") + 1):
        Edition.objects.get_or_create(pk=1)


def public_stamp() -> str:
    """Returns a text that changes whenever anything public may have.

    Read it before the data, so that old data never gets a new stamp.
    """
    return f"{current_edition()}-{timezone.localdate()}"
