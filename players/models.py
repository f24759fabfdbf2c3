"""The register: who a player is. Ratings are not here; they are on the lists."""

from datetime import date

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Authority


class Player(models.Model):
    """A record is never deleted and its number never changes: lists and their checksums refer to it."""

    class Sex(models.TextChoices):
        MALE = "M", _("Male")
        FEMALE = "F", _("Female")

    class Consent(models.TextChoices):
        UNKNOWN = "", _("Not on record")
        GIVEN = "yes", _("Given")
        REFUSED = "no", _("Refused")

    number = models.CharField(max_length=40, unique=True)
    name = models.CharField(max_length=100)
    sex = models.CharField(max_length=1, choices=Sex)
    birth_year = models.SmallIntegerField(null=True, blank=True)
    birth_date = models.DateField(null=True, blank=True)
    home = models.ForeignKey(Authority, models.PROTECT, related_name="players")
    title = models.CharField(max_length=20, blank=True)
    consent = models.CharField(max_length=3, choices=Consent, blank=True)
    fide_id = models.CharField(max_length=20, blank=True)
    fmjd_id = models.CharField(max_length=20, blank=True)
    fmjd_100 = models.SmallIntegerField(null=True, blank=True)
    fmjd_64 = models.SmallIntegerField(null=True, blank=True)
    national_rating = models.SmallIntegerField(null=True, blank=True)
    # Pairs of ISO dates, first and last day; null leaves that end open. No pair at all means registered.
    registrations = models.JSONField(default=list, blank=True)
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return self.number

    def is_registered_on(self, day: date) -> bool:
        iso = day.isoformat()
        return not self.registrations or any(
            (first or iso) <= iso <= (last or iso) for first, last in self.registrations
        )


class Edition(models.Model):
    """One row, whose counter is part of every cache key, so that no cache outlives a change of consent."""

    counter = models.BigIntegerField(default=0)
