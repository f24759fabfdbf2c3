"""A version with everything that the office can say about it."""

from collections.abc import Mapping
from typing import NamedTuple

from common.findings import Finding, errors_in, gravest_first
from rating_engine.values import Result
from ratings.approval.review import Review, review
from tournaments.entrants.identities import Identity, identify
from tournaments.models import Submission, Tournament
from tournaments.validation.contradictions import check_report
from tournaments.validation.submission_findings import check_submission

State = Tournament.State
ASKED_ON_SCREEN = ("unsettled", "missing-fact")  # The page asks for these in its own way.


class Preview(NamedTuple):
    submission: Submission
    identities: dict[int, Identity]
    findings: list[Finding]
    can_be_submitted: bool
    review: (
        Review | None
    )  # None for a report that lacks its dates, contradicts itself, or no longer counts.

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
        return sorted({finding.code for finding in self.findings if finding.severity == "breach"})


def preview_of(submission: Submission) -> Preview:
    event, report, identities = submission.tournament, submission.report, identify(submission)
    is_current = event.current_id == submission.pk and event.state != State.WITHDRAWN
    is_open = not submission.submitted_at or (is_current and event.state != State.APPROVED)
    found = check_submission(submission, identities, with_candidates=False) if is_open else []
    reviewed = None
    if (
        (is_open or is_current)
        and report.start
        and report.end
        and not errors_in(check_report(report))
    ):
        reviewed = review(submission, identities=identities)
    findings = [finding for finding in found if finding.code not in ASKED_ON_SCREEN]
    findings += reviewed.findings if reviewed else []
    return Preview(submission, identities, gravest_first(findings), not errors_in(found), reviewed)
