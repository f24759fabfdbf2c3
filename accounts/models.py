"""Who works in the office, for which authority, and the log of what they did."""

from functools import partial

import msgspec
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from accounts.places.regions import display_path
from common.findings import Text


class CurrentAuthorities(models.Manager["Authority"]):
    def get_queryset(self) -> models.QuerySet["Authority"]:
        return super().get_queryset().filter(became=None)


class Authority(models.Model):
    """A body in the tree under the national office (rules L5).

    Its path is like `广东/深圳`. The national office's is empty.
    """

    class Level(models.TextChoices):
        NATIONAL = "national", _("National")
        PROVINCE = "province", _("Province")
        CITY = "city", _("City")
        COUNTY = "county", _("County")
        UNIT = "unit", _("Unit")

    path = models.CharField(max_length=200, db_index=True, blank=True)
    level = models.CharField(max_length=10, choices=Level)
    parent = models.ForeignKey("self", models.PROTECT, null=True, related_name="children")
    # It is no official division, and counts as a unit until an officer confirms its level.
    awaits_level = models.BooleanField(default=False)
    # The path without any unit, which may be a child's school. Set by `levels.place_below`.
    public_path = models.CharField(max_length=200, blank=True)
    # Set on the row that a rename or merge leaves behind, so that old files still find their way.
    became = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    edition = models.BigIntegerField(default=0)  # In which an officer last changed it.

    objects = CurrentAuthorities()
    with_former = models.Manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["path"], condition=models.Q(became=None), name="each_path_once"
            )
        ]

    def __str__(self) -> str:
        return display_path(self.path)

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    def path_below(self, name: str) -> str:
        return f"{self.path}/{name}" if self.path else name


class Permission(models.TextChoices):
    """A part of an officer's work, which is granted by itself."""

    REGISTER = "register", _("Keep the register")
    APPROVAL = "approval", _("Approve, correct and publish")
    MONEY = "money", _("Record fees")


def every_permission() -> list[str]:
    return list(Permission.values)


class User(AbstractUser):
    class Role(models.TextChoices):
        ARBITER = "arbiter", _("Arbiter")
        OFFICER = "officer", _("Rating officer")
        COACH = "coach", _("Coach")

    role = models.CharField(max_length=10, choices=Role, default=Role.ARBITER)
    authority = models.ForeignKey(Authority, models.PROTECT, related_name="+")
    systems = models.JSONField(default=list)
    all_systems = models.BooleanField(default=False)  # Those that are added later too.
    # They count only for an officer. A migration spells a partial out, but imports a function.
    permissions = models.JSONField(default=partial(list, Permission.values))
    # The permissions that the national office lets this officer use on the association's own work.
    delegated = models.JSONField(default=list)
    # Raising it ends every session and password-reset link that there has been.
    login_generation = models.PositiveIntegerField(default=0)
    language = models.CharField(max_length=10, blank=True)  # Of their mail; blank is the office's.
    club = models.TextField(default="", db_default="")  # A coach's, in one of its spellings.

    def __str__(self) -> str:
        return self.get_full_name() or self.username

    def get_session_auth_hash(self) -> str:
        password_hash = super().get_session_auth_hash()
        if not self.login_generation:
            return password_hash
        salt = f"login generation {self.login_generation}"
        return salted_hmac(salt, password_hash, algorithm="sha256").hexdigest()


class Invitation(models.Model):
    """An offer of an account. Its link's secret is kept only as a digest."""

    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=150)
    email = models.EmailField(blank=True)
    role = models.CharField(max_length=10, choices=User.Role)
    authority = models.ForeignKey(Authority, models.PROTECT, related_name="+")
    systems = models.JSONField()
    all_systems = models.BooleanField(default=False)
    permissions = models.JSONField(default=list)
    club = models.TextField(default="", db_default="")
    invited_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    expires_at = models.DateTimeField()


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.PROTECT, related_name="api_tokens")
    label = models.CharField(max_length=80)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)


class AuditEntry(models.Model):
    """One action in the audit log. Players appear here by number, never by name."""

    at = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    via = models.CharField(max_length=10)
    action = models.CharField(max_length=40)
    summary = models.JSONField()
    subject = models.CharField(max_length=80, blank=True, db_index=True)
    system = models.CharField(max_length=30, blank=True)
    authority_path = models.CharField(max_length=200, blank=True)
    reason = models.TextField(blank=True)
    details = models.JSONField(default=dict)

    @property
    def summary_text(self) -> Text:
        return msgspec.convert(self.summary, Text)


class ErasurePermit(models.Model):
    """Lets the database rewrite the free text of append-only rows. It lasts one transaction."""


class Notice(models.Model):
    """A message to one user: shown on their desk, and mailed if the office has a mail server."""

    user = models.ForeignKey(User, models.PROTECT, related_name="notices")
    key = models.CharField(max_length=120)
    subject = models.JSONField()
    body = models.JSONField()
    link = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    # Each attempt to mail the notice claims it by moving this time on.
    mail_after = models.DateTimeField(default=timezone.now)
    mailed_at = models.DateTimeField(null=True)
    read_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="each_notice_once")]

    @property
    def subject_text(self) -> Text:
        return msgspec.convert(self.subject, Text)

    @property
    def body_text(self) -> Text:
        return msgspec.convert(self.body, Text)


class StoredIdentity(models.Model):
    """The office's name and marks, in at most one row. Being there, the pictures are backed up."""

    chinese_name = models.CharField(max_length=40, blank=True)
    english_name = models.CharField(max_length=100, blank=True)
    contact = models.CharField(max_length=200, blank=True)
    icp_number = models.CharField(max_length=40, blank=True)
    logo = models.BinaryField(default=b"")
    logo_digest = models.CharField(max_length=16, blank=True)
    seal = models.BinaryField(default=b"")
    seal_digest = models.CharField(max_length=16, blank=True)
