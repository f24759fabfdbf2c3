"""Recognising an event that the office already has, in the same file or in another."""

from collections import Counter
from collections.abc import Iterator, Mapping

from django.db.models import Q, QuerySet

from common.findings import Finding, text
from tournaments.entrants.identities import Identity, identify
from tournaments.models import Submission, Tournament
from tournaments.report import Report
from tournaments.validation.fingerprints import (
    encounters,
    games_of_shared_pairs,
    hashes_of,
    plain_name,
)

State = Tournament.State
# Games in common, and their percentage of the smaller event. A few players can repeat a few results by chance.
SURELY_THE_SAME = (20, 90)
PERHAPS_THE_SAME = (10, 75)

Identities = Mapping[int, Identity]


def find_duplicates(
    submission: Submission, identities: Identities | None = None, *, approving: bool = False
) -> list[Finding]:
    """At approval only approved events count, so that of two twins submitted at the same moment the first passes."""
    identities = identify(submission) if identities is None else identities
    states = [State.APPROVED] if approving else [State.APPROVED, State.SUBMITTED, State.RETURNED]
    others = Tournament.objects.filter(system=submission.tournament.system, state__in=states)
    suspects = _suspects(submission, identities, others.exclude(pk=submission.tournament_id))
    return [finding for other in suspects for finding in _compare(submission, identities, other)]


def games_by_name(report: Report, identities: Identities) -> Counter[str]:
    """Under the register's names, so that a file in pinyin gives the same games as one in characters."""
    return encounters(
        report, {no: plain_name(identity.name) for no, identity in identities.items()}
    )


def _suspects(
    submission: Submission, identities: Identities, others: QuerySet[Tournament]
) -> list[Submission]:
    report = submission.report
    alike = Q(digest=submission.digest)
    if submission.source_digest:
        alike |= Q(source_digest=submission.source_digest)
    ids = set(
        others.filter(current__in=Submission.objects.filter(alike)).values_list(
            "current", flat=True
        )
    )
    if report.start and report.end:
        hashes = hashes_of(games_by_name(report, identities))
        meanwhile = others.filter(end__gte=report.start, start__lte=report.end)
        samples = meanwhile.values_list("current", "current__sample")
        ids |= {pk for pk, sample in samples if not hashes.isdisjoint(sample.split())}
    return list(Submission.objects.filter(pk__in=ids).select_related("tournament").order_by("pk"))


def _compare(
    submission: Submission, identities: Identities, other: Submission
) -> Iterator[Finding]:
    report, event = submission.report, other.tournament
    named = {"id": event.pk, "event": event.name}
    if submission.source_digest and submission.source_digest == other.source_digest:
        message = text(
            "This file was already submitted as event %(id)s, %(event)s. Send any change there.",
            **named,
        )
        yield Finding("error", "duplicate", message)
        return
    others = identify(other)
    unregistered = {
        plain_name(each.name)
        for each in [*identities.values(), *others.values()]
        if not each.player
    }
    ours = encounters(report, _labels(identities, unregistered))
    theirs = encounters(other.report, _labels(others, unregistered))
    common, smaller = (ours & theirs).total(), min(ours.total(), theirs.total())
    # Where the same pairs met more than twice, nearly any result is among theirs, and that proves nothing.
    comparable = max(
        smaller, games_of_shared_pairs(ours, theirs) // 2, games_of_shared_pairs(theirs, ours) // 2
    )

    def reaches(games: int, percentage: int, of: int) -> bool:
        return common >= games and 100 * common >= percentage * of

    if (
        common
        and _on_the_same_days(report, other.report)
        and (ours == theirs or reaches(*SURELY_THE_SAME, comparable))
    ):
        message = text(
            "These games were already submitted as event %(id)s, %(event)s. Send any change there.",
            **named,
        )
        yield Finding("error", "duplicate", message)
    elif reaches(*PERHAPS_THE_SAME, smaller):
        message = text(
            "%(games)s games are the same as in event %(id)s, %(event)s. Check that this is another event.",
            games=common,
            **named,
        )
        yield Finding("breach", "possible-duplicate", message)


def _labels(identities: Identities, unregistered: set[str]) -> dict[int, str]:
    """A record tells namesakes apart; someone who lacks one in either event can only be known by his name."""
    return {
        no: name
        if (name := plain_name(each.name)) in unregistered or not each.player
        else f"#{each.player.pk}"
        for no, each in identities.items()
    }


def _on_the_same_days(one: Report, other: Report) -> bool:
    if not (one.start and one.end and other.start and other.end):
        return False
    return one.start <= other.end and other.start <= one.end
