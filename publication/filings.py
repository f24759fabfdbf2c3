"""What the regulations have filed, and when an officer sent it.

That is the first ratings from national events (local, article 6), and the draughts events that
have FMJD-rated players (draughts, article 3; rules D13).
"""

from collections import defaultdict
from datetime import date
from hashlib import sha256
from typing import NamedTuple

import msgspec
from django.db import transaction
from django.db.models import F, QuerySet, TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.actors import Actor
from common.findings import Refusal, text
from publication.models import Filing
from rating_engine import RULEBOOKS
from rating_engine.values import Result
from ratings.models import Approval
from ratings.storage.results import read_stored
from tournaments.access import lock_section, sections_for
from tournaments.models import Section
from tournaments.powers import require_deciding
from tournaments.submissions.history import log_action

FIRST_RATINGS = "first-ratings"
FMJD = "fmjd"
SYSTEMS = {
    FIRST_RATINGS: [system for system, traits in RULEBOOKS.items() if traits.has_standard],
    FMJD: [system for system, traits in RULEBOOKS.items() if traits.takes_fmjd_ratings],
}
CHANGED = text("This has changed since you opened the page. Look at it again.")


class FilingStatus(TextChoices):
    UNSENT = "unsent", _("Not sent yet")
    OUTDATED = "outdated", _("Changed: send it again")
    SENT = "sent", _("Filed")


class FilingContent(NamedTuple):
    """What there is to send of one event."""

    digest: str = ""  # Blank if there is nothing, as after a withdrawal.
    first_ratings: tuple[Result, ...] = ()
    fmjd_players: int = 0


class DueFiling(NamedTuple):
    """An event that has something to send, or has been sent."""

    section: Section
    content: FilingContent
    sendings: list[Filing]  # In the order of recording.

    @property
    def last(self) -> Filing | None:
        return self.sendings[-1] if self.sendings else None

    @property
    def status(self) -> FilingStatus:
        if self.last is None:
            return FilingStatus.UNSENT
        is_as_sent = self.last.digest == self.content.digest
        return FilingStatus.SENT if is_as_sent else FilingStatus.OUTDATED


def filings_for(actor: Actor, kind: str, since: date | None, until: date | None) -> list[DueFiling]:
    """Returns the officer's filings of one kind, for the events that ended within those days."""
    actor.require_officer(path=actor.authority_path)
    sections = sections_for(actor).filter(end__range=(since or date.min, until or date.max))
    return due_filings(sections, kind)


def due_filings(sections: QuerySet[Section], kind: str) -> list[DueFiling]:
    """Returns the filings of one kind among those sections, the latest first."""
    sections = sections.filter(system__in=SYSTEMS[kind])
    sendings = defaultdict(list)
    for filing in Filing.objects.filter(section__in=sections).order_by("pk"):
        sendings[filing.section_id].append(filing)
    approvals = Approval.objects.filter(section__in=sections)
    contents = _fmjd_results(approvals) if kind == FMJD else _first_ratings(approvals)
    listed = sections.filter(pk__among=[*contents, *sendings]).select_related("authority")
    listed = listed.annotate(version=F("current__version"))
    return [
        DueFiling(section, contents.get(section.pk, FilingContent()), sendings[section.pk])
        for section in listed.order_by("-end", "-pk")
    ]


@transaction.atomic
def record_sending(actor: Actor, section_id: int, kind: str, sent_on: date, seen: str) -> None:
    """Records that the event was sent as it stands. `seen` is the digest on the officer's page."""
    due = _lock_filing(actor, section_id, kind)
    if due.content.digest != seen or due.status == FilingStatus.SENT:
        raise Refusal(CHANGED)
    section = due.section
    if not (section.end or date.min) <= sent_on <= timezone.localdate():
        raise Refusal(text("Give a day between the event's last day and today."))
    Filing.objects.create(section=section, sent_on=sent_on, digest=seen, recorded_by=actor.user)
    summary = text("Recorded %(event)s as filed on %(day)s.", event=section.name, day=sent_on)
    log_action(actor, section, "filing", summary)


@transaction.atomic
def take_back_sending(actor: Actor, section_id: int, kind: str, filing_id: int) -> None:
    """Removes the event's last sending, which must be the one that the officer saw."""
    due = _lock_filing(actor, section_id, kind)
    if due.last is None or due.last.pk != filing_id:
        raise Refusal(CHANGED)
    summary = text(
        "Took back the record that %(event)s was filed on %(day)s.",
        event=due.section.name,
        day=due.last.sent_on,
    )
    due.last.delete()
    log_action(actor, due.section, "filing", summary)


def _lock_filing(actor: Actor, section_id: int, kind: str) -> DueFiling:
    require_deciding(actor, lock_section(actor, section_id))
    found = due_filings(Section.objects.filter(pk=section_id), kind)
    if not found:
        raise Refusal(CHANGED)
    return found[0]


def _first_ratings(approvals: QuerySet[Approval]) -> dict[int, FilingContent]:
    national = list(approvals.filter(section__level="national").defer("event_json"))
    stored = read_stored([approval.pk for approval in national])
    contents = {}
    for approval in national:
        rows = stored[approval.pk]
        results = [rows[no].result for no in sorted(rows)]
        firsts = tuple(each for each in results if each.kept and each.first)
        if firsts:
            figures = sorted(
                [each.player, each.first_rating, len(each.counted), each.halves] for each in firsts
            )
            digest = _digest([approval.name, approval.end, figures])
            contents[approval.pk] = FilingContent(digest, first_ratings=firsts)
    return contents


def _fmjd_results(approvals: QuerySet[Approval]) -> dict[int, FilingContent]:
    contents = {}
    for approval in approvals.iterator(200):
        entrants = approval.event.entrants
        rated = sum(bool(entrant.outside) for entrant in entrants)
        if rated:
            # A merge or a corrected fact changes the entrants and leaves the report alone.
            people = [[each.no, each.player, each.female, each.outside] for each in entrants]
            digest = _digest([approval.report_checksum, people])
            contents[approval.pk] = FilingContent(digest, fmjd_players=rated)
    return contents


def _digest(content: list[object]) -> str:
    return sha256(msgspec.json.encode(content)).hexdigest()
