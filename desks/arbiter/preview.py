"""A submission with its findings and the rating changes that it would make."""

from collections.abc import Mapping
from typing import NamedTuple

from django.urls import reverse

from accounts.actors import Actor
from common.findings import Finding, errors_in, most_severe_first
from rating_engine.values import Result
from ratings.approval.review import Review, review
from tournaments.entrants.identities import Identity, identities_of, identities_seen_by
from tournaments.models import Section, Submission
from tournaments.report import Report
from tournaments.validation.contradictions import check_report
from tournaments.validation.submission_findings import UNIDENTIFIED, check_submission

State = Section.State
ASKED_ON_SCREEN = (UNIDENTIFIED, "missing-fact")  # The page asks for these in its own way.


class SubmissionPreview(NamedTuple):
    submission: Submission
    identities: dict[int, Identity]  # As the user may see them.
    findings: list[Finding]
    can_be_submitted: bool
    # None for a report that lacks its dates, contradicts itself, or no longer counts.
    review: Review | None

    @property
    def names(self) -> dict[int, str]:
        return {no: identity.name for no, identity in self.identities.items()}

    @property
    def results(self) -> Mapping[int, Result]:
        return self.review.results if self.review else {}

    @property
    def ratings(self) -> dict[int, int | None]:
        return {no: result.rating for no, result in self.results.items()}

    @property
    def breaches(self) -> list[str]:
        """Names each breach with its section, so that a form can say which it showed."""
        codes = {finding.code for finding in self.findings if finding.severity == "breach"}
        return [f"{self.submission.section_id}:{code}" for code in sorted(codes)]

    @property
    def breaches_to_confirm(self) -> list[str]:
        """Leaves out the unpaid fee, since the ledger takes no payment before submission."""
        unpaid_fee = f"{self.submission.section_id}:fee"
        return [breach for breach in self.breaches if breach != unpaid_fee]

    @property
    def unidentified_count(self) -> int:
        return sum(identity.kind == "unidentified" for identity in self.identities.values())

    @property
    def working_urls(self) -> dict[int, str]:
        # Reversed once, and not once a player.
        event_url = reverse("arbiter:event", args=[self.submission.section_id])
        version = self.submission.version
        return {no: f"{event_url}working/{no}/?version={version}" for no in self.results}


def preview_of(actor: Actor, submission: Submission) -> SubmissionPreview:
    """Checks the submission and works out its rating changes, storing nothing."""
    section = submission.section
    identities = identities_of(submission)
    is_draft = not submission.submitted_at
    is_current = section.current_id == submission.pk and section.state != State.WITHDRAWN

    checked = []
    if is_draft or (is_current and section.state != State.APPROVED):
        checked = check_submission(submission, identities)
    findings = [finding for finding in checked if finding.code not in ASKED_ON_SCREEN]

    reviewed = None
    if (is_draft or is_current) and _can_be_calculated(submission.report):
        reviewed = review(submission, identities=identities)
        findings += reviewed.findings
    return SubmissionPreview(
        submission=submission,
        identities=identities_seen_by(actor, identities),
        findings=most_severe_first(findings),
        can_be_submitted=not errors_in(checked),
        review=reviewed,
    )


def _can_be_calculated(report: Report) -> bool:
    return bool(report.start and report.end) and not errors_in(check_report(report))
