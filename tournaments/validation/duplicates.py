"""Recognising an event that the office already has, in the same file or in another."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import Q, QuerySet

from common.findings import Finding, text
from tournaments.entrants.identities import Identity, identities_of
from tournaments.models import Section, Submission
from tournaments.report import Report
from tournaments.validation.fingerprints import (
    game_keys,
    games_of_shared_pairs,
    hashes_of,
    plain_name,
)

State = Section.State
Identities = Mapping[int, Identity]


class Threshold(NamedTuple):
    """How many games two events must share, and what percentage of the smaller event that is."""

    games: int
    percentage: int

    def is_reached(self, shared: int, out_of: int) -> bool:
        return shared >= self.games and 100 * shared >= self.percentage * out_of


# A few players can repeat a few results by chance.
SURELY_THE_SAME = Threshold(games=20, percentage=90)
PERHAPS_THE_SAME = Threshold(games=10, percentage=75)


def find_duplicates(
    submission: Submission, identities: Identities | None = None, *, approving: bool = False
) -> list[Finding]:
    """Returns a finding for each other event that is, or may be, the same as this one.

    At approval only approved events count, so that the first of two equal submissions passes.
    """
    if identities is None:
        identities = identities_of(submission)
    states = [State.APPROVED] if approving else [State.APPROVED, State.SUBMITTED, State.RETURNED]
    others = Section.objects.filter(system=submission.section.system, state__in=states)
    others = others.exclude(pk=submission.section_id)
    similar = _similar_submissions(submission, identities, others)
    findings = [_compare(submission, identities, other) for other in similar]
    return [finding for finding in findings if finding]


def games_by_name(report: Report, identities: Identities) -> Counter[str]:
    """Counts the games under the register's names, so that pinyin and characters give the same."""
    names = {no: plain_name(identity.name) for no, identity in identities.items()}
    return game_keys(report, names)


def _similar_submissions(
    submission: Submission, identities: Identities, others: QuerySet[Section]
) -> list[Submission]:
    """Returns the current versions with the same digest, or with a shared game on the same days."""
    same_digest = Q(digest=submission.digest)
    if submission.source_digest:
        same_digest |= Q(source_digest=submission.source_digest)
    identical = others.filter(current__in=Submission.objects.filter(same_digest))
    ids = set(identical.values_list("current", flat=True))

    report = submission.report
    if report.start and report.end:
        hashes = hashes_of(games_by_name(report, identities))
        overlapping = others.filter(end__gte=report.start, start__lte=report.end)
        for submission_id, sample in overlapping.values_list("current", "current__sample"):
            if not hashes.isdisjoint(sample.split()):
                ids.add(submission_id)
    return list(Submission.objects.filter(pk__in=ids).select_related("section").order_by("pk"))


def _compare(submission: Submission, identities: Identities, other: Submission) -> Finding | None:
    other_event = {"id": other.section.pk, "event": other.section.name}
    if submission.source_digest and submission.source_digest == other.source_digest:
        message = text(
            "This file was already submitted as event %(id)s, %(event)s. Send any change there.",
            **other_event,
        )
        return Finding("error", "duplicate", message)

    other_identities = identities_of(other)
    everyone = [*identities.values(), *other_identities.values()]
    unregistered = {plain_name(identity.name) for identity in everyone if not identity.player}
    ours = game_keys(submission.report, _labels(identities, unregistered))
    theirs = game_keys(other.report, _labels(other_identities, unregistered))
    shared = (ours & theirs).total()
    if not shared:
        return None

    smaller = min(ours.total(), theirs.total())
    # Where the same pairs met more than twice, nearly any result is among theirs by chance.
    comparable = max(
        smaller, games_of_shared_pairs(ours, theirs) // 2, games_of_shared_pairs(theirs, ours) // 2
    )
    same_games = ours == theirs or SURELY_THE_SAME.is_reached(shared, out_of=comparable)
    if same_games and _on_the_same_days(submission.report, other.report):
        message = text(
            "These games were already submitted as event %(id)s, %(event)s. Send any change there.",
            **other_event,
        )
        return Finding("error", "duplicate", message)
    if PERHAPS_THE_SAME.is_reached(shared, out_of=smaller):
        message = text(
            "%(games)s games are the same as in event %(id)s, %(event)s. "
            "Check that this is another event.",
            games=shared,
            **other_event,
        )
        return Finding("breach", "possible-duplicate", message)
    return None


def _labels(identities: Identities, unregistered: set[str]) -> dict[int, str]:
    """Labels each entrant by record, or by name if either event has no record for that name."""
    labels = {}
    for no, identity in identities.items():
        name = plain_name(identity.name)
        if identity.player and name not in unregistered:
            labels[no] = f"#{identity.player.pk}"
        else:
            labels[no] = name
    return labels


def _on_the_same_days(one: Report, other: Report) -> bool:
    if not (one.start and one.end and other.start and other.end):
        return False
    return one.start <= other.end and other.start <= one.end
