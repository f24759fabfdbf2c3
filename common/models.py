"""What an upgrade has still to do."""

from django.db import models


class OwedRebuild(models.Model):
    """A migration's note that today's code must rebuild some derived data."""

    name = models.CharField(max_length=50, unique=True)  # A key of `operations.upgrades.owed`.
