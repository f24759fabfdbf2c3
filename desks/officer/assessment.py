"""All that an officer weighs about one version of a report, whether to approve it or to correct an event with it."""

from urllib.parse import urlencode

from django.urls import reverse
from django.utils.functional import cached_property

from accounts.actors import Actor
from common.findings import Finding, errors_in, gravest_first
from desks.officer.access import stamp_of
from players.matching.candidates import Match
from players.models import Player
from players.privacy import is_masked
from ratings.approval.decisions import NEEDS_A_REASON, Decisions
from ratings.approval.review import Review, review
from tournaments.display.crosstable import Crosstable, crosstable_of
from tournaments.display.facts import stated_facts
from tournaments.display.rating_changes import ChangeRow, change_rows
from tournaments.entrants.identities import Identity, identify
from tournaments.entrants.newcomers import newcomer_matches
from tournaments.models import Submission
from tournaments.submissions.comparison import Differences, differences_from_last
from tournaments.validation.contradictions import check_report
from tournaments.validation.submission_findings import check_submission, missing_facts


def terms_as_query(decisions: Decisions) -> str:
    return urlencode(
        {name: value for name in NEEDS_A_REASON if (value := getattr(decisions, name))}
    )


def _likely_records(match: Match) -> list[Player]:
    return (
        [match.player]
        if match.player
        else [each.player for each in match.candidates if not each.differs]
    )


class Assessment:
    """Each part is worked out when a page first asks for it."""

    def __init__(self, actor: Actor, submission: Submission, decisions: Decisions) -> None:
        self.actor, self.submission, self.decisions = actor, submission, decisions
        self.tournament, self.report, self.stamp = (
            submission.tournament,
            submission.report,
            stamp_of(submission),
        )

    @cached_property
    def identities(self) -> dict[int, Identity]:
        return identify(self.submission)

    @cached_property
    def names(self) -> dict[int, str]:
        return {no: identity.name for no, identity in self.identities.items()}

    @cached_property
    def review(self) -> Review | None:
        """None for a draft that contradicts itself, which the engine cannot rate."""
        if missing_facts(self.report) or errors_in(check_report(self.report)):
            return None
        return review(self.submission, self.decisions, self.identities)

    @cached_property
    def findings(self) -> list[Finding]:
        found = check_submission(self.submission, self.identities, approving=True)
        found += self.review.findings if self.review else []
        return gravest_first(found)

    @cached_property
    def errors(self) -> list[Finding]:
        return errors_in(self.findings)

    @cached_property
    def breaches(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "breach"]

    @cached_property
    def newcomers(self) -> list[tuple[Identity, list[Player]]]:
        """Each with the records that may be his already."""
        return [
            (self.identities[no], _likely_records(each))
            for no, each in newcomer_matches(self.identities).items()
        ]

    @cached_property
    def likely_duplicates(self) -> list[tuple[Identity, list[Player]]]:
        return [(identity, records) for identity, records in self.newcomers if records]

    @property
    def masked_newcomers(self) -> int:
        return sum(is_masked(identity.person) for identity, _records in self.newcomers)

    @property
    def asks_a_decision(self) -> bool:
        return any(getattr(self.decisions, name) for name in NEEDS_A_REASON)

    @property
    def is_clean(self) -> bool:
        return not (self.errors or self.breaches or self.asks_a_decision or self.likely_duplicates)

    @property
    def is_own(self) -> bool:
        return self.submission.is_report_of(self.actor.user)

    @property
    def facts(self) -> list[tuple[str, str]]:
        return stated_facts(self.report)

    @cached_property
    def differences(self) -> Differences | None:
        return differences_from_last(self.submission)

    @cached_property
    def changes(self) -> list[ChangeRow]:
        if self.review is None:
            return []
        page = f"{reverse('officer:working', args=[self.submission.pk])}?{terms_as_query(self.decisions)}"
        workings = {no: f"{page}&no={no}" for no in self.names}
        return change_rows(self.report, self.review.results, self.names, working_urls=workings)

    @cached_property
    def crosstable(self) -> Crosstable | None:
        if self.review is None:
            return None
        return crosstable_of(
            self.report, self.names, {no: each.rating for no, each in self.review.results.items()}
        )
