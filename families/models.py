"""A family's link, and what is asked for through it or for lack of one."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Authority, User
from players.models import Player


class FamilyLink(models.Model):
    """One private address of a player's family. Revoking it deletes the row, and its mail."""

    # The record that it was made for, even after a merge.
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    # The ids of the records that had been merged into the player's when it was made.
    joined = models.JSONField(default=list)
    issued_at = models.DateTimeField(default=timezone.now)
    issued_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    by_coach = models.BooleanField(default=False)
    opened_at = models.DateTimeField(null=True)  # The first time.


class NamedCertificate(models.Model):
    """The check address of a certificate that bears the player's name."""

    code = models.CharField(max_length=40, unique=True)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    system = models.CharField(max_length=30)
    date = models.DateField()
    revision = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "system", "date", "revision"], name="each_named_certificate_once"
            )
        ]


class FamilyRequest(models.Model):
    """Something that a family or a visitor asks of an officer."""

    class Kind(models.TextChoices):
        NUMBER = "number", _("Application for a number")
        LINK = "link", _("Request for a family's link")
        CORRECTION = "correction", _("Request for a correction")
        ERASURE = "erasure", _("Request for erasure")

    class Outcome(models.TextChoices):
        DONE = "done", _("Carried out")
        DECLINED = "declined", _("Declined")

    kind = models.CharField(max_length=10, choices=Kind)
    # A visitor's request has a player only once an officer has granted it.
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    link = models.ForeignKey(FamilyLink, models.SET_NULL, null=True, related_name="requests")
    by_coachs_card = models.BooleanField(default=False)
    guardian = models.CharField(max_length=100)
    contact = models.CharField(max_length=100, blank=True)
    message = models.TextField(blank=True)
    # What a visitor says of the player.
    authority = models.ForeignKey(Authority, models.PROTECT, null=True, related_name="+")
    number = models.CharField(max_length=40, blank=True)
    name = models.CharField(max_length=100, blank=True)
    sex = models.CharField(max_length=1, choices=Player.Sex, blank=True)
    birth = models.CharField(max_length=10, blank=True)
    club = models.TextField(blank=True)

    created_at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    answer = models.TextField(blank=True)
    closed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    closed_at = models.DateTimeField(null=True, db_index=True)

    @property
    def is_visitors(self) -> bool:
        return self.kind in VISITORS_KINDS


VISITORS_KINDS = (FamilyRequest.Kind.NUMBER, FamilyRequest.Kind.LINK)


class Subscription(models.Model):
    """The address to which a link's news goes, once its owner has confirmed it."""

    class Topic(models.TextChoices):
        EVENT = "event", _("An event is rated")
        LIST = "list", _("A list is out")
        LAPSE = "lapse", _("The rating will soon lapse")

    link = models.OneToOneField(FamilyLink, models.CASCADE, related_name="subscription")
    email = models.EmailField()
    topics = models.JSONField()
    language = models.CharField(max_length=10)
    site = models.TextField()  # The office's address, for the links in a message.
    # In each message. It confirms or stops the mail, and opens nothing else.
    code = models.CharField(max_length=40, unique=True)
    confirmed_at = models.DateTimeField(null=True)
    checked_stamp = models.CharField(max_length=40, default="")  # See `public_stamp`.
    mail_after = models.DateTimeField(default=timezone.now)


class NewsItem(models.Model):
    """One thing to tell a family. It stays after it is mailed, so that it is told once."""

    link = models.ForeignKey(FamilyLink, models.CASCADE, related_name="news", db_index=False)
    key = models.CharField(max_length=80)
    sentence = models.TextField()  # Empty in the request to confirm an address.
    created_at = models.DateTimeField(default=timezone.now)
    is_due = models.BooleanField(default=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["link", "key"], name="each_news_item_once")]


class PrivacyNotice(models.Model):
    """The office's own privacy notice in one language. Without a row, the default is shown."""

    language = models.CharField(max_length=10, primary_key=True)
    wording = models.TextField()
