"""Finds approved events whose figures need an officer's second look. It changes nothing.

`verify` shows that the lists follow from the approvals. This questions the approvals themselves.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import F, Q

from accounts.models import AuditEntry
from common.findings import Finding, text
from players.models import Player
from rating_engine import RULEBOOKS
from rating_engine.timeline import Timeline
from ratings.approval.registration import NEWCOMERS
from ratings.engine_input import findings_of, scoresheet_of
from ratings.models import Approval
from ratings.storage.results import read_results
from tournaments.amendments import timeline_of
from tournaments.models import BEGUN_BEFORE_APPROVAL, Submission


class DoubtfulApproval(NamedTuple):
    approval: Approval
    finding: Finding


def find_doubtful_approvals() -> Iterator[DoubtfulApproval]:
    """Yields each breach that nobody waived, and each correction that holds unsent edits."""
    unconfirmed = _unconfirmed_newcomers()
    timelines = {system: timeline_of(system) for system in RULEBOOKS}
    early_versions = _versions_begun_before_approval()
    for approval in Approval.objects.select_related("submission").order_by("pk").iterator(100):
        findings = [
            *_unwaived_breaches(approval, timelines),
            *_check_registrations(approval, unconfirmed),
            *(_unsent_edits(version) for version in early_versions[approval.pk]),
        ]
        for finding in findings:
            yield DoubtfulApproval(approval, finding)


def _unwaived_breaches(approval: Approval, timelines: dict[str, Timeline]) -> Iterator[Finding]:
    rulebook = timelines[approval.system].on(approval.start)
    sheet = scoresheet_of(approval.submission.report)
    for finding in findings_of(
        rulebook.check_results(approval.event, sheet, read_results(approval.pk))
    ):
        if finding.severity == "breach" and finding.code not in approval.reasons:
            yield finding


def _unconfirmed_newcomers() -> dict[int, Player]:
    """Returns, by id, the players whom a report registered without an officer's confirmation."""
    systems = [system for system, rulebook in RULEBOOKS.items() if rulebook.needs_registration]
    approvals = Approval.objects.filter(system__in=systems).values_list("pk", "reasons")
    sources = {f"tournament:{pk}" for pk, reasons in approvals if NEWCOMERS not in reasons}
    entries = AuditEntry.objects.filter(action="register", reason__among=sources)
    numbers = [number for entry in entries for number in entry.details["players"]]
    players = Player.objects.filter(Q(number__among=numbers) | Q(registration_unconfirmed=True))
    return {player.pk: player for player in players}


def _check_registrations(approval: Approval, unconfirmed: dict[int, Player]) -> Iterator[Finding]:
    if not RULEBOOKS[approval.system].needs_registration:
        return
    numbers = []
    for entrant in approval.event.entrants:
        player = unconfirmed.get(entrant.player or 0)
        if player and entrant.registered:
            has_dates_for_it = player.registrations and player.is_registered_on(approval.start)
            if not has_dates_for_it:
                numbers.append(player.number)
    if numbers:
        message = text(
            "%(numbers)s came into the register from a report, and are rated as registered. Enter "
            "the dates of their registration, or correct their past details.",
            numbers=", ".join(numbers),
        )
        yield Finding("breach", NEWCOMERS, message)


def _versions_begun_before_approval() -> defaultdict[int, list[int]]:
    """Returns, by event, the versions that were drafts at approval and later became corrections."""
    corrections = Submission.objects.filter(
        BEGUN_BEFORE_APPROVAL, submitted_at__gt=F("section__approval__approved_at")
    )
    versions = defaultdict(list)
    for section, version in corrections.values_list("section", "version"):
        versions[section].append(version)
    return versions


def _unsent_edits(version: int) -> Finding:
    message = text(
        "The correction in version %(version)s began as a draft that was unsent at approval. "
        "Compare it with the version before, and correct any edit that was not meant.",
        version=version,
    )
    return Finding("note", "unsent-edits", message)
