"""What an officer is shown about a submission, before approving it or correcting with it."""

from typing import NamedTuple
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.functional import cached_property

from accounts.actors import Actor
from common.findings import Finding, Text, errors_in, most_severe_first
from desks.officer.stamps import stamp_of
from players.matching.candidates import Match
from players.models import Player
from players.privacy.disclosure import FoundPlayer, disclose, seen_by
from players.privacy.public import is_masked
from ratings.approval.decisions import Decisions
from ratings.approval.review import Review, review
from tournaments.comparison.versions import VersionDifferences, differences_from_last
from tournaments.display.crosstable import Crosstable, crosstable_of
from tournaments.display.facts import stated_facts
from tournaments.display.rating_changes import ChangeRow, change_rows
from tournaments.entrants.identities import Identity, identities_of, identities_seen_by
from tournaments.entrants.newcomers import newcomer_matches
from tournaments.models import Section, Submission
from tournaments.powers import obstacle_to_deciding, obstacle_to_waiving
from tournaments.validation.contradictions import check_report
from tournaments.validation.submission_findings import check_required_facts, check_submission


def terms_as_query(decisions: Decisions) -> str:
    """Returns the decisions that are taken as a query string, without their reasons."""
    return urlencode(decisions.taken())


class AssessedNewcomer(NamedTuple):
    identity: Identity
    likely_players: list[Player]  # Those in the register who may be the same person.


def _likely_players(match: Match) -> list[Player]:
    if match.player:
        return [match.player]
    return [candidate.player for candidate in match.candidates if not candidate.differs]


class Assessment:
    """A submission's findings, newcomers and rating changes, under the given decisions.

    Each part is worked out when a page first asks for it.
    """

    def __init__(self, actor: Actor, submission: Submission, decisions: Decisions) -> None:
        self.actor = actor
        self.submission = submission
        self.decisions = decisions
        self.section = submission.section
        self.report = submission.report
        self.stamp = stamp_of(submission)

    @cached_property
    def identities(self) -> dict[int, Identity]:
        return identities_of(self.submission)

    @cached_property
    def names(self) -> dict[int, str]:
        seen = identities_seen_by(self.actor, self.identities)
        return {no: identity.name for no, identity in seen.items()}

    @cached_property
    def review(self) -> Review | None:
        """Rates the report. Returns None for a draft that is incomplete or contradicts itself."""
        if check_required_facts(self.report) or errors_in(check_report(self.report)):
            return None
        return review(self.submission, self.decisions, self.identities)

    @cached_property
    def findings(self) -> list[Finding]:
        findings = check_submission(self.submission, self.identities, approving=True)
        if self.review:
            findings += self.review.findings
        return most_severe_first(findings)

    @cached_property
    def errors(self) -> list[Finding]:
        return errors_in(self.findings)

    @cached_property
    def breaches(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "breach"]

    @cached_property
    def newcomers(self) -> list[AssessedNewcomer]:
        newcomers = []
        found = []
        for no, match in newcomer_matches(self.submission, self.identities).items():
            identity = self.identities[no]
            players = _likely_players(match)
            found += [FoundPlayer(player, identity.name) for player in players]
            seen = [seen_by(self.actor, player, identity.name) for player in players]
            newcomers.append(AssessedNewcomer(identity, seen))
        disclose(self.actor, found)
        return newcomers

    @cached_property
    def likely_duplicates(self) -> list[AssessedNewcomer]:
        return [newcomer for newcomer in self.newcomers if newcomer.likely_players]

    @property
    def former_newcomers(self) -> list[Identity]:
        """Returns the entrants who were submitted as newcomers, until an officer said otherwise."""
        links = self.submission.links
        former = {no: self.identities[no] for no, link in links.items() if link.instead_of}
        return list(identities_seen_by(self.actor, former).values())

    @property
    def masked_newcomer_count(self) -> int:
        return sum(is_masked(newcomer.identity.person) for newcomer in self.newcomers)

    @property
    def asks_for_decision(self) -> bool:
        return bool(self.decisions.taken())

    @property
    def is_clean(self) -> bool:
        """Says whether the report can be approved without a review of its own."""
        needs_review = (
            self.errors or self.breaches or self.asks_for_decision or self.likely_duplicates
        )
        return not needs_review

    @property
    def is_own_report(self) -> bool:
        return self.submission.is_report_of(self.actor.user)

    @property
    def obstacle(self) -> Text | None:
        """Says who must decide, if this officer cannot do so whatever reasons they give."""
        section = self.section
        obstacle = obstacle_to_deciding(self.actor, section.system, self.report.level)
        if obstacle:
            return obstacle
        to_waive = {breach.code for breach in self.breaches} | self.decisions.taken().keys()
        if section.state == Section.State.APPROVED:
            to_waive -= section.approval.reasons.keys()
        return obstacle_to_waiving(self.actor, self.submission) if to_waive else None

    @property
    def facts(self) -> list[tuple[str, str]]:
        return stated_facts(self.report)

    @cached_property
    def differences(self) -> VersionDifferences | None:
        return differences_from_last(self.actor, self.submission)

    @cached_property
    def entry_ratings(self) -> dict[int, int | None] | None:
        """Returns each entrant's entry rating by start number, if the report can be rated."""
        if self.review is None:
            return None
        return {no: result.rating for no, result in self.review.results.items()}

    @cached_property
    def changes(self) -> list[ChangeRow]:
        """Returns the rating changes, each linked to its working under the same decisions."""
        if self.review is None:
            return []
        address = reverse("officer:working", args=[self.submission.pk])
        query = terms_as_query(self.decisions)
        working_urls = {no: f"{address}?{query}&no={no}" for no in self.names}
        return change_rows(self.report, self.review.results, self.names, working_urls=working_urls)

    @cached_property
    def crosstable(self) -> Crosstable | None:
        if self.review is None:
            return None
        return crosstable_of(self.report, self.names, self.entry_ratings)
