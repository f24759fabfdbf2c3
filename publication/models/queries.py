"""A query is a visitor's doubt about a player's result or rating, with the officer's answer."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Authority, User
from players.models import Player
from tournaments.models import Section


class Query(models.Model):
    class Outcome(models.TextChoices):
        CORRECTED = "corrected", _("The record has been corrected")
        STANDS = "stands", _("The record stands")
        OTHER = "other", _("Answered")

    # Random, since whoever has it may read the answer.
    reference = models.CharField(max_length=14, unique=True)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    system = models.CharField(max_length=30, blank=True)  # Blank where it is about the register.
    section = models.ForeignKey(Section, models.PROTECT, null=True, related_name="+")
    # The section's, or else the player's home.
    authority = models.ForeignKey(Authority, models.PROTECT, related_name="+")
    message = models.TextField()
    # Only officers see it, and it is erased when they answer.
    contact = models.CharField(max_length=100, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    answer = models.TextField(blank=True)
    answered_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    answered_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return self.reference
