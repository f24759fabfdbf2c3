"""The inputs of history (opening lists, approvals, adjustments), and the results and lists."""

from hashlib import sha256

import msgspec
from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from accounts.models import Authority, User
from players.models import Player
from rating_engine import RULEBOOKS
from rating_engine.values import Event, Result
from tournaments.models import Section, Submission

decode_event = msgspec.json.Decoder(Event).decode
decode_result = msgspec.json.Decoder(Result).decode


def checksum_of(report_json: str) -> str:
    return sha256(report_json.encode()).hexdigest()


class System(models.Model):
    """A rating system's switches. Its row is the lock that approving, issuing and revising take."""

    code = models.CharField(max_length=30, primary_key=True)
    # The first list that the officer saw the schedule would issue.
    live_from = models.DateField(null=True)
    held = models.BooleanField(default=False)


class PairingProgram(models.Model):
    """A program that the office accepts (rules G19)."""

    system = models.CharField(max_length=30)
    name = models.CharField(max_length=100)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["system", "name"], name="each_program_once")]


class Approval(models.Model):
    """An event that counts, with the facts that were copied when it was approved (rules G17)."""

    section = models.OneToOneField(
        Section, models.PROTECT, primary_key=True, related_name="approval"
    )
    submission = models.ForeignKey(Submission, models.PROTECT, related_name="+")
    system = models.CharField(max_length=30)
    list_date = models.DateField()
    # These four put a period's events in order (rules G7).
    end = models.DateField()
    start = models.DateField()
    name = models.CharField(max_length=200)
    digest = models.CharField(max_length=64)
    event_json = models.TextField()
    # The crosstable is drawn from the report, so `verify` guards it.
    report_checksum = models.CharField(max_length=64)
    reasons = models.JSONField(default=dict)  # By waived breach or decision. Never public.
    approved_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    approved_at = models.DateTimeField(default=timezone.now)
    own_report = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["system", "list_date"])]

    @cached_property
    def event(self) -> Event:
        return decode_event(self.event_json)


class EventResult(models.Model):
    """The engine's result for one entrant. Until its list is issued, it is a pending change."""

    pk = models.CompositePrimaryKey("approval", "no")
    approval = models.ForeignKey(Approval, models.CASCADE, related_name="results", db_index=False)
    no = models.IntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    figures = models.TextField()

    @cached_property
    def result(self) -> Result:
        return decode_result(self.figures)


class RatingList(models.Model):
    """An issued list. The database refuses to change or delete it, its revisions or its entries."""

    system = models.CharField(max_length=30)
    date = models.DateField()
    is_opening = models.BooleanField(default=False)
    # The key of the last `Move` before it was issued, if any. See `storage.homes`.
    last_move = models.BigIntegerField(null=True)
    # The date of the first list whose unrated entries it carries. See `storage.carrying`.
    carries_from = models.DateField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["system", "date"], name="each_list_once")]

    def __hash__(self) -> int:
        return hash(self.id)  # Lists are keys all over a career, and Django's is five calls.

    @property
    def title(self) -> str:
        return RULEBOOKS[self.system].title


class DiscardPermit(models.Model):
    """Lets the database delete an opening list that no list follows. It lasts one transaction."""

    list_id = models.BigIntegerField(primary_key=True)


class Revision(models.Model):
    """A list as it stands after one *layer* of entries.

    The first layer has the entries as issued, and a later one those that a correction changed. A
    layer that changes only workings, and no printed figure, repeats the number of the one before.
    """

    rating_list = models.ForeignKey(RatingList, models.PROTECT, related_name="revisions")
    layer = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    issued_at = models.DateTimeField(default=timezone.now)
    checksum = models.CharField(max_length=64)
    active = models.IntegerField()
    inactive = models.IntegerField()
    removed = models.IntegerField()
    # Pairs of a rating and how many active players have it, highest first. Ranks come from it.
    counts = models.JSONField()
    # Pairs of a player and a rating: the active entries that have no rank (rules G22), if any.
    suspended = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["rating_list", "layer"], name="each_layer_once")
        ]

    @cached_property
    def unranked(self) -> dict[int, int]:
        """The ratings of the active players who have no rank, by player."""
        return dict(self.suspended or ())


class ListEntry(models.Model):
    """A stored `PlayerEntry`. It holds no name, so that hiding a name reaches old lists too."""

    ABSENT = "absent"  # The status with which a later layer takes a player's entry away.

    pk = models.CompositePrimaryKey("rating_list", "player", "layer")
    # Neither is ever deleted, and checking 200,000 references takes longer than writing them.
    rating_list = models.ForeignKey(
        RatingList, models.PROTECT, related_name="+", db_index=False, db_constraint=False
    )
    player = models.ForeignKey(
        Player, models.PROTECT, related_name="+", db_index=False, db_constraint=False
    )
    layer = models.SmallIntegerField()
    status = models.CharField(max_length=8)
    rating = models.SmallIntegerField(null=True)
    games = models.IntegerField()
    last_played = models.DateField()
    female = models.BooleanField()
    previous = models.SmallIntegerField(null=True)
    rule = models.CharField(max_length=20)
    memory = models.TextField()
    working = models.TextField()

    class Meta:
        indexes = [
            models.Index(fields=["rating_list", "-rating", "player"], name="entries_by_rating"),
            models.Index(
                fields=["rating_list", "layer"],
                condition=models.Q(layer__gt=1),
                name="revised_entries",
            ),
        ]


class ListHome(models.Model):
    """The home of an entry that a merge, of records or of authorities, would have moved."""

    rating_list = models.ForeignKey(RatingList, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    home = models.ForeignKey(Authority, models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["rating_list", "player"], name="each_list_home_once")
        ]


class ListAdjustment(models.Model):
    """A stored `Adjustment` that stands. The correction that made it has its reason."""

    pk = models.CompositePrimaryKey("system", "list_date", "player")
    system = models.CharField(max_length=30)
    list_date = models.DateField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    rating = models.SmallIntegerField(null=True)
    female = models.BooleanField()


class PastRecord(models.Model):
    """A list or an event from before the opening list. It is shown, and is no part of history."""

    class Kind(models.TextChoices):
        LIST = "list"
        EVENT = "event"

    system = models.CharField(max_length=30)
    kind = models.CharField(max_length=5, choices=Kind)
    date = models.DateField()  # A list's own, or an event's last day.
    players = models.PositiveIntegerField()
    left_out = models.PositiveIntegerField()  # Those in the file who were not identified.
    # The rest are an event's.
    start = models.DateField(null=True)
    name = models.CharField(max_length=200, blank=True)
    is_name_public = models.BooleanField(default=False)
    digest = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["date", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["system", "date", "digest"], name="each_past_record_once"
            )
        ]


class PastRow(models.Model):
    """One player in a past record: a rating on a list, or a score in an event."""

    record = models.ForeignKey(PastRecord, models.CASCADE, related_name="rows", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    rating = models.SmallIntegerField(null=True)
    inactive = models.BooleanField()
    games = models.IntegerField(null=True)
    halves = models.IntegerField(null=True)
    rank = models.IntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["record", "player"], name="each_past_player_once")
        ]


class StagedArchive(models.Model):
    """An archive that an officer has uploaded, from its reading to its loading."""

    class State(models.TextChoices):
        READING = "reading"
        OPEN = "open"
        LOADING = "loading"
        LOADED = "loaded"

    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    system = models.CharField(max_length=30)
    state = models.CharField(max_length=10, choices=State, default=State.READING)
    bundle = models.CharField(max_length=32)  # The name of the file that holds the uploads.
    facts = models.JSONField(default=dict)  # For the files that lack them.
    dates = models.JSONField(default=dict)  # Likewise, by the file's name.
    set_aside = models.JSONField(default=list)  # Files' names.
    answers = models.JSONField(default=dict)  # By the entry's key.
    reason = models.TextField(default="")
    survey_json = models.TextField(default="")
    refusal_json = models.TextField(default="")
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(auto_now=True)
