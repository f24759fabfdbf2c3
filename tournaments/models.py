"""A tournament is an event; each report sent in for it is a numbered submission."""

import msgspec
from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from accounts.models import Authority, User
from tournaments.report import Report


class Tournament(models.Model):
    class State(models.TextChoices):
        ANNOUNCED = "announced", _("Announced")
        DRAFT = "draft", _("Draft")
        SUBMITTED = "submitted", _("Awaiting approval")
        RETURNED = "returned", _("Returned")
        APPROVED = "approved", _("Approved")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    system = models.CharField(max_length=30)
    name = models.CharField(max_length=200)
    start = models.DateField(null=True)
    end = models.DateField(null=True)
    authority = models.ForeignKey(Authority, models.PROTECT, related_name="+")
    arbiter = models.ForeignKey(User, models.PROTECT, null=True, related_name="tournaments")
    state = models.CharField(max_length=10, choices=State)
    # The version that the state speaks of: the one awaiting approval, returned or approved.
    current = models.ForeignKey("Submission", models.PROTECT, null=True, related_name="+")
    first_submitted_at = models.DateTimeField(null=True)  # Stops the ten-day clock (rules G14).
    fee_paid = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class Submission(models.Model):
    """Open to change until it is submitted, and never after."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="submissions")
    version = models.PositiveSmallIntegerField()
    report_json = models.TextField()
    digest = models.CharField(max_length=64, db_index=True)  # Of its games, whatever their order in the file.
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    submitted_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "version"], name="each_version_once")]

    @cached_property
    def report(self) -> Report:
        return msgspec.json.decode(self.report_json, type=Report)
