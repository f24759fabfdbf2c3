"""What is added to an issued list: sign-offs, and the corrections that revise it."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Authority, User
from ratings.models import RatingList, Revision
from tournaments.models import Section


class SignOff(models.Model):
    """Makes public an authority's part of a list, and the parts below it (rules L5).

    It holds for the list's later revisions too.
    """

    rating_list = models.ForeignKey(RatingList, models.PROTECT, related_name="sign_offs")
    authority = models.ForeignKey(Authority, models.PROTECT, related_name="+")
    # The authority's level when it signed, so that a new level changes no signed list.
    level = models.CharField(max_length=10, choices=Authority.Level)
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["rating_list", "authority", "level"], name="each_sign_off_once"
            )
        ]


class Correction(models.Model):
    """A change that was made to history. Its kind and event are public; its reason is not."""

    class Kind(models.TextChoices):
        REPLACE = "replace", _("An event's report was corrected")
        WITHDRAW = "withdraw", _("An event was withdrawn")
        FACTS = "facts", _("A player's details were corrected")
        OPENING = "opening", _("An entry on the opening list was corrected")
        MERGE = "merge", _("Two records of one player were merged")
        UNMERGE = "unmerge", _("A merge of two records was undone")
        SUSPEND = "suspend", _("Ranks were corrected, and no rating changed")
        ANNUL = "annul", _("Some games were marked as not to be rated")
        ADJUST = "adjust", _("The national office made or took back an adjustment")
        AMEND = "amend", _("The rules were amended")

    kind = models.CharField(max_length=10, choices=Kind)
    section = models.ForeignKey(Section, models.PROTECT, null=True, related_name="corrections")
    request_json = models.TextField()
    before_json = models.TextField()  # The inputs that it replaced, so that none is lost.
    reason = models.TextField()
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)


class Erratum(models.Model):
    """Ties a revision of a list to the correction that caused it."""

    revision = models.OneToOneField(
        Revision, models.PROTECT, primary_key=True, related_name="erratum"
    )
    correction = models.ForeignKey(Correction, models.PROTECT, related_name="errata")


class CorrectionJob(models.Model):
    """A correction on its way: one task previews it, the officer confirms, another applies it."""

    class State(models.TextChoices):
        PREVIEWING = "previewing", _("Being previewed")
        PREVIEWED = "previewed", _("Awaiting confirmation")
        APPLYING = "applying", _("Being applied")
        APPLIED = "applied", _("Applied")
        REFUSED = "refused", _("Not possible")

    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.PREVIEWING, db_index=True)
    request_json = models.TextField()
    reason = models.TextField()
    outcome_json = models.TextField(blank=True)
    refusal_json = models.TextField(blank=True)
    # Whether the outcome changed after the officer had confirmed its preview.
    asked_again = models.BooleanField(default=False)
    correction = models.ForeignKey(Correction, models.PROTECT, null=True, related_name="+")
    queued_at = models.DateTimeField(default=timezone.now)
