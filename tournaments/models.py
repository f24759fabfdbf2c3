"""Tournaments, their sections, and the sections' submissions.

Each report sent in for a section is a numbered submission. It is a draft until it is submitted.
"""

from datetime import date, datetime, timedelta

import msgspec
from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from accounts.models import Authority, User
from common.findings import Finding, Text, text
from rating_engine import RULEBOOKS
from rating_engine.rulebook import Rulebook
from rating_engine.traits import SystemTraits
from tournaments.amendments import rulebook_on, timeline_of
from tournaments.entrants.links import Link
from tournaments.report import Report
from tournaments.submissions.uploads import Upload

# A filter for submissions.
BEGUN_BEFORE_APPROVAL = models.Q(created_at__lt=models.F("section__approval__approved_at"))


class Tournament(models.Model):
    """What an organiser runs: one or more sections, reported and approved together.

    The facts that its sections share are in each of their reports, so that history needs only
    those. Its fee is counted once: see `tournaments.fees`.
    """

    name = models.CharField(max_length=200)
    first_submitted_at = models.DateTimeField(null=True)  # Stops the ten-day clock (rules G14).
    # The file of the organiser's own rules, if one is attached.
    rules_digest = models.CharField(max_length=64, blank=True)
    rules_name = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Upload | None:
        return Upload(self.rules_digest, self.rules_name) if self.rules_digest else None


class Section(models.Model):
    """One group of a tournament, in one rating system: the event that a regulation rates."""

    class State(models.TextChoices):
        ANNOUNCED = "announced", _("Announced")
        DRAFT = "draft", _("Draft")
        SUBMITTED = "submitted", _("Awaiting approval")
        RETURNED = "returned", _("Returned")
        APPROVED = "approved", _("Approved")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="sections")
    # The group's title, such as U8男子组. It is blank if the tournament has only one group.
    title = models.CharField(max_length=200, blank=True)
    # The group's place in the tournament, from 1. Its sections in two systems share it.
    position = models.PositiveSmallIntegerField(default=1)
    system = models.CharField(max_length=30)
    name = models.CharField(max_length=200)  # In full: the tournament's name, then the title.
    start = models.DateField(null=True)
    end = models.DateField(null=True)
    level = models.CharField(max_length=15, blank=True)
    authority = models.ForeignKey(Authority, models.PROTECT, related_name="+")
    arbiter = models.ForeignKey(User, models.PROTECT, null=True, related_name="sections")
    state = models.CharField(max_length=10, choices=State)
    # The version that the state applies to: the one awaiting approval, returned or approved.
    current = models.ForeignKey("Submission", models.PROTECT, null=True, related_name="+")
    fee_due = models.BooleanField(default=False)
    fee_paid = models.BooleanField(default=False)  # Follows `FeeBalance.is_paid`, for the index.
    # These follow the report and the rules, so that the ledger reads no reports.
    fee = models.DecimalField(max_digits=12, decimal_places=2, null=True)
    organiser = models.TextField(blank=True, db_default="")
    # Found on approval: the event is a school's or club's own, whatever level it claims.
    of_one_unit = models.BooleanField(default=False, db_default=False)
    announcement_json = models.TextField(blank=True)  # A report without players.
    expected_players = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "position", "system"], name="each_group_once_in_a_system"
            )
        ]
        indexes = [
            models.Index(fields=["system", "end"], name="tournaments_system_1a5552_idx"),
            models.Index(fields=["state", "end"], name="tournaments_state_94ed42_idx"),
            models.Index(
                fields=["end"], condition=models.Q(fee_due=True, fee_paid=False), name="unpaid_fees"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def traits(self) -> SystemTraits:
        return RULEBOOKS[self.system]

    @property
    def rulebook(self) -> Rulebook:
        """The rules of its first day (rules V2). A version has its own: see `Submission`."""
        return rulebook_on(self.system, self.start or self.end)

    def rulebook_for(self, report: Report) -> Rulebook:
        """Returns the rules of the first day that this report of it gives."""
        return rulebook_on(self.system, report.start or report.end)

    @property
    def announcement(self) -> Report | None:
        if not self.announcement_json:
            return None
        return msgspec.json.decode(self.announcement_json, type=Report)

    @property
    def rules(self) -> Upload | None:
        return self.tournament.rules

    @property
    def first_submitted_at(self) -> datetime | None:
        return self.tournament.first_submitted_at

    @property
    def due(self) -> date | None:
        """The last day for the report, while the clock of rules G14 runs."""
        if self.end is None or self.state not in (self.State.ANNOUNCED, self.State.DRAFT):
            return None
        if self.first_submitted_at:
            return None
        return self.rulebook.due_date(self.end)

    @property
    def days_left(self) -> int | None:
        return None if self.due is None else (self.due - timezone.localdate()).days

    @property
    def days_overdue(self) -> int:
        return max(-(self.days_left or 0), 0)

    def draft(self) -> "Submission | None":
        """Returns the open draft. One that approval overtook is not open."""
        draft = self.submissions.filter(submitted_at=None).first()
        if draft and self.state == self.State.APPROVED and draft == self.overtaken_draft():
            return None
        return draft

    def twins(self) -> "models.QuerySet[Section]":
        """Returns the same group's section in the other system, if it counts for two."""
        group = Section.objects.filter(tournament=self.tournament_id, position=self.position)
        return group.exclude(pk=self.pk)

    def overtaken_draft(self) -> "Submission | None":
        """Returns the draft that was still unsent when the event was approved, if there is one.

        Nobody has vouched for its edits, so it can only be read, and no correction starts from it.
        """
        return self.submissions.filter(BEGUN_BEFORE_APPROVAL, submitted_at=None).first()


def past_deadline() -> models.Q:
    """Returns a filter for the sections whose time to report has run out (rules G14)."""
    late = models.Q(pk=None)
    for system in RULEBOOKS:
        for first, last, rulebook in timeline_of(system).spans():
            if rulebook.deadline_days is not None:
                earliest_end = timezone.localdate() - timedelta(days=rulebook.deadline_days)
                began_then = models.Q(start__range=(first, last))
                began_then |= models.Q(start=None, end__range=(first, last))
                late |= began_then & models.Q(system=system, end__lt=earliest_end)
    return late


class Submission(models.Model):
    """A numbered version of a report. It can be edited until it is submitted, and never after."""

    section = models.ForeignKey(Section, models.CASCADE, related_name="submissions")
    version = models.PositiveSmallIntegerField()
    # Rises with each change, so that a stale form can be refused.
    edits = models.PositiveIntegerField(default=0)
    # A hash of its games, whatever their order in the file.
    digest = models.CharField(max_length=64, db_index=True)
    # A hash of the files, and of the section of them, that it was read from.
    source_digest = models.CharField(max_length=64, blank=True, db_index=True)
    sample = models.CharField(max_length=200, blank=True)  # See `fingerprints.sample_of`.
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    submitted_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    submitted_at = models.DateTimeField(null=True)
    returned_at = models.DateTimeField(null=True)
    return_comment = models.TextField(blank=True)
    originals_json = models.TextField(default="[]")
    file_notes_json = models.TextField(default="[]")
    links_json = models.TextField(default="{}")
    report_json = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["section", "version"], name="each_version_once"),
            models.UniqueConstraint(
                fields=["section"], condition=models.Q(submitted_at=None), name="one_draft"
            ),
        ]

    @cached_property
    def report(self) -> Report:
        return msgspec.json.decode(self.report_json, type=Report)

    @property
    def rulebook(self) -> Rulebook:
        return self.section.rulebook_for(self.report)

    @property
    def links(self) -> dict[int, Link]:
        """Who each entrant is, by start number. An entrant without a link is unidentified."""
        return msgspec.json.decode(self.links_json, type=dict[int, Link])

    @property
    def originals(self) -> list[Upload]:
        return msgspec.json.decode(self.originals_json, type=list[Upload])

    @property
    def file_notes(self) -> list[Finding]:
        return msgspec.json.decode(self.file_notes_json, type=list[Finding])

    @property
    def awaits_approval(self) -> bool:
        section = self.section
        return section.state == Section.State.SUBMITTED and section.current_id == self.pk

    @property
    def earlier_return(self) -> "Submission | None":
        """The version last returned before this one, while the event awaits approval again."""
        if self.section.state != Section.State.SUBMITTED:
            return None
        earlier = self.section.submissions.filter(version__lt=self.version)
        return earlier.exclude(returned_at=None).order_by("version").last()

    @property
    def deadline_outcome(self) -> Text | None:
        """Says whether the event was first submitted in time for this version's dates (G14)."""
        section = self.section
        due = self.rulebook.due_date(self.report.end) if self.report.end else None
        if due is None or section.first_submitted_at is None:
            return None
        day = timezone.localdate(section.first_submitted_at)
        if day <= due:
            return text(
                "The deadline of %(due)s was met: first submitted on %(day)s.", due=due, day=day
            )
        return text(
            "The deadline of %(due)s was missed: first submitted on %(day)s.", due=due, day=day
        )

    def is_report_of(self, user: User | None) -> bool:
        """Returns whether the user is the section's arbiter, or submitted this version."""
        return user is not None and user.pk in (self.section.arbiter_id, self.submitted_by_id)


class FeePayment(models.Model):
    """A payment or waiver of a tournament's rating fee, or its reversal. Rows never change."""

    # The section on which it was recorded. It counts for all of the tournament's sections.
    section = models.ForeignKey(Section, models.PROTECT, related_name="fee_payments")
    # In yuan, and negative in a reversal. None if the report did not give its entry fees.
    amount = models.DecimalField(max_digits=12, decimal_places=2, null=True)
    reverses = models.OneToOneField("self", models.PROTECT, null=True, related_name="reversal")
    recorded_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    recorded_at = models.DateTimeField(default=timezone.now)
    is_waiver = models.BooleanField(default=False)
    paid_on = models.DateField(null=True)  # None is the day on which it was recorded.
    payer = models.TextField(blank=True)
    reference = models.TextField(blank=True)  # Such as a bank transfer's number.
    reason = models.TextField(blank=True)  # For a waiver or a reversal.

    @property
    def day(self) -> date:
        return self.paid_on or timezone.localdate(self.recorded_at)

    @property
    def number(self) -> str:
        """The entry's number in the ledger, which is also that of its receipt."""
        return f"{timezone.localdate(self.recorded_at).year}-{self.pk:06}"

    @property
    def kind(self) -> str:
        if self.reverses_id:
            return pgettext("fee entry", "Reversal")
        if self.is_waiver:
            return pgettext("fee entry", "Waiver")
        return pgettext("fee entry", "Payment")

    @property
    def has_receipt(self) -> bool:
        return self.amount is not None and not self.is_waiver and not self.reverses_id


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
