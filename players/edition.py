"""The counter that dates everything public."""

from django.db.models import F

from players.models import Edition


def current_edition() -> int:
    return Edition.objects.values_list("counter", flat=True).first() or 0


def raise_edition() -> None:
    """Call it last in a transaction that changes what the public sees: it holds its row until the commit."""
    while not Edition.objects.update(counter=F("counter") + 1):
        Edition.objects.get_or_create(pk=1)
