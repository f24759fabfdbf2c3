"""The record of what has been sent where a regulation asks for it."""

from django.db import models
from django.utils import timezone

from accounts.models import User
from tournaments.models import Section


class Filing(models.Model):
    """One sending of an event's first ratings to the association, or of its results to FMJD."""

    section = models.ForeignKey(Section, models.PROTECT, related_name="filings")
    sent_on = models.DateField()
    digest = models.CharField(max_length=64)  # Of what was sent, so that a correction shows.
    recorded_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    recorded_at = models.DateTimeField(default=timezone.now)
