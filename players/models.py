"""The register: who a player is. Ratings are not here; they are on the lists."""

import time
from datetime import date
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Authority, User


def format_birth(birth_date: date | None, birth_year: int | None) -> str:
    """Returns as much of a birth as is known: `2010-03-07`, `2010` or nothing."""
    return str(birth_date or birth_year or "")


class Player(models.Model):
    """One player's record.

    It is never deleted and its number never changes: lists and their checksums refer to it.
    """

    class Sex(models.TextChoices):
        MALE = "M", _("Male")
        FEMALE = "F", _("Female")

    class Consent(models.TextChoices):
        UNKNOWN = "", _("Not on record")
        GIVEN = "yes", _("Given")
        REFUSED = "no", _("Refused")

    number = models.CharField(_("Number"), max_length=40, unique=True)
    name = models.CharField(_("Name"), max_length=100)
    sex = models.CharField(_("Sex"), max_length=1, choices=Sex)
    birth_year = models.SmallIntegerField(_("Birth year"), null=True, blank=True)
    birth_date = models.DateField(_("Birth date"), null=True, blank=True)
    # From the age limits of the sections played in. It is no birth year, and unmasks nobody.
    earliest_birth_year = models.SmallIntegerField(null=True, editable=False)
    home = models.ForeignKey(
        Authority, models.PROTECT, related_name="players", verbose_name=_("Region")
    )
    title = models.CharField(_("Title"), max_length=20, blank=True)
    consent = models.CharField(_("Consent"), max_length=3, choices=Consent, blank=True)
    fide_id = models.CharField(_("FIDE ID"), max_length=20, blank=True)
    fmjd_id = models.CharField(_("FMJD ID"), max_length=20, blank=True)
    fmjd_100 = models.SmallIntegerField(_("FMJD rating, 100 squares"), null=True, blank=True)
    fmjd_64 = models.SmallIntegerField(_("FMJD rating, 64 squares"), null=True, blank=True)
    national_rating = models.SmallIntegerField(_("National rating"), null=True, blank=True)
    # Pairs of ISO dates, first and last day; null leaves that end open.
    registrations = models.JSONField(_("Registration periods"), default=list, blank=True)
    # True from when a report adds the player until an officer confirms their registration.
    registration_unconfirmed = models.BooleanField(default=False, db_default=False)
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+")
    # From this day the record holds no personal detail, and takes none.
    erased_on = models.DateField(null=True, editable=False)

    # No column: the latest club, while a table of players is read or written (`clubs.history`).
    club = ""

    class Meta:
        indexes = [
            models.Index(fields=["fide_id"]),
            models.Index(fields=["fmjd_id"]),
            models.Index(fields=["birth_date"]),
            models.Index(
                fields=["erased_on"],
                condition=models.Q(erased_on__isnull=False),
                name="erased_players",
            ),
        ]

    def __str__(self) -> str:
        return self.number

    @property
    def birth(self) -> str:
        return format_birth(self.birth_date, self.birth_year)

    @birth.setter
    def birth(self, known: str | None) -> None:
        """Sets the year, and the date too if it is known in full."""
        self.birth_year = int(known[:4]) if known else None
        self.birth_date = date.fromisoformat(known) if known and len(known) > 4 else None

    @property
    def awaits_confirmation(self) -> bool:
        """Whether only a report says that the player is registered (rules D2)."""
        return self.registration_unconfirmed and not self.registrations

    def is_registered_on(self, day: date) -> bool:
        """A player with no period at all counts as registered."""
        if not self.registrations:
            return True
        iso = day.isoformat()
        return any((first or iso) <= iso <= (last or iso) for first, last in self.registrations)


class Change(models.Model):
    """One edit of a record. It holds names, so only the player's own officers see it."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="changes")
    at = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    reason = models.TextField(blank=True)
    facts = models.JSONField()  # Each changed field's old and new value.
    # A change of consent that reached this record only by a merge. Undoing that takes it back.
    by_merge = models.BooleanField(db_default=False)


class ListFactsEdit(models.Model):
    """One row of the log that `players.list_facts` keeps."""

    # It tells this row from one with the same key in the database that a restore replaced.
    token = models.BigIntegerField(default=time.time_ns)
    players = models.JSONField(null=True)  # Their keys, or null where players were only added.


class Move(models.Model):
    """One change of a player's home. Issued lists find their homes from these (rules G21)."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="moves")
    old_home = models.ForeignKey(Authority, models.PROTECT, related_name="+")
    new_home = models.ForeignKey(Authority, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)


class Transfer(models.Model):
    """A move that one authority has asked for, and that the other must agree to."""

    class State(models.TextChoices):
        RELEASED = "released", _("Released, and awaiting acceptance")
        REQUESTED = "requested", _("Requested, and awaiting release")
        DONE = "done", _("Transferred")
        DECLINED = "declined", _("Declined")
        CANCELLED = "cancelled", _("Cancelled")

    OPEN_STATES = (State.RELEASED, State.REQUESTED)

    player = models.ForeignKey(Player, models.PROTECT, related_name="transfers")
    old_home = models.ForeignKey(Authority, models.PROTECT, related_name="+")
    new_home = models.ForeignKey(Authority, models.PROTECT, related_name="+")
    state = models.CharField(max_length=10, choices=State, db_index=True)
    reason = models.TextField()
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)


class Suspension(models.Model):
    """The days on which a player may enter no event, and has no rank (rules G22)."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="suspensions")
    first_day = models.DateField()
    last_day = models.DateField()
    lifted_on = models.DateField(null=True)  # The first day on which it no longer holds.
    reason = models.TextField()  # Never public.
    # That of the officer who last decided it. Nobody below can undo their decision.
    authority = models.ForeignKey(Authority, models.PROTECT, related_name="+")


class Annulment(models.Model):
    """The days on whose events a player's games were annulled. Later reports are held to it."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    first_day = models.DateField()
    last_day = models.DateField()


class GuardianConsent(models.Model):
    """A guardian's own word on consent, given through a family's link."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+")  # The link's record.
    consent = models.CharField(max_length=3, choices=Player.Consent)
    guardian = models.CharField(max_length=100)
    wording = models.TextField()  # As it was shown.
    at = models.DateTimeField(default=timezone.now)
    # Whoever printed the card has seen the link, and so could have done this.
    card_printed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    by_coachs_card = models.BooleanField()
    change = models.OneToOneField(Change, models.SET_NULL, null=True, related_name="declaration")


class Club(models.Model):
    """A school, club or other unit that players enter for. It is never public beside a player."""

    name = models.TextField(unique=True)


class ClubSpelling(models.Model):
    """One way in which a club's name has been written."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="spellings")
    text = models.TextField(unique=True)
    key = models.TextField(db_index=True)  # See `clubs.spellings.club_key`.


class Appearance(models.Model):
    """What an approved event, or an import of the register, said of a player on some days.

    A player's rows are their history of clubs, and the matcher's memory. None is public.
    """

    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    other_name = models.TextField(db_default="")  # The report's, if it was not the register's.
    spelling = models.ForeignKey(ClubSpelling, models.PROTECT, null=True, related_name="+")
    event = models.BigIntegerField(null=True, db_index=True)  # None for the register.
    event_name = models.TextField(db_default="")
    start = models.DateField()
    end = models.DateField()
    earliest_birth_year = models.SmallIntegerField(null=True)

    class Meta:
        indexes = [models.Index(fields=["other_name"])]


class RosterMember(models.Model):
    """A family's or an officer's word that a club's coaches may see a player.

    It keeps the record and the spelling that it was given for, so it follows a merge of either,
    and the undoing of one.
    """

    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    spelling = models.ForeignKey(ClubSpelling, models.PROTECT, related_name="+")
    authority = models.ForeignKey(Authority, models.PROTECT, related_name="+")
    joined_at = models.DateTimeField(default=timezone.now)


class DistinctPair(models.Model):
    """Two records that look alike, and that an officer has found to be two people."""

    first = models.ForeignKey(Player, models.PROTECT, related_name="+")
    second = models.ForeignKey(Player, models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="each_distinct_pair_once")
        ]


class BytewiseText(models.TextField):
    """Text that sorts by code point in any database, so that a prefix is one range of an index."""

    def db_type(self, connection: Any) -> str:
        return 'text COLLATE "C"' if connection.vendor == "postgresql" else "text"


class SearchKey(models.Model):
    """One way to find a player; see `players.search.index`.

    The table has a single index, since a register has millions of keys.
    """

    pk = models.CompositePrimaryKey("key", "player")
    key = BytewiseText()
    player = models.ForeignKey(
        Player, models.DO_NOTHING, db_index=False, db_constraint=False, related_name="+"
    )


class Numbering(models.Model):
    """One row: the last number that the office gave out. Locking it locks the register."""

    # Digits, which every pairing program takes as an ID, and above every FIDE ID.
    last = models.IntegerField(default=900_000_000)


class Edition(models.Model):
    """One row: a counter in every cache key, so that no cache outlives a change of consent."""

    counter = models.BigIntegerField(default=0)
