"""Stamps, which a form carries so that nothing is done to a version the officer has not seen."""

from common.findings import Refusal, text
from tournaments.models import Submission


def stamp_of(submission: Submission) -> str:
    """Returns a value that changes with every new version, and with every edit to one."""
    return f"{submission.pk}.{submission.edits}"


def require_seen(submission: Submission, stamp: str | None) -> None:
    """Refuses if the submission has changed since a page was given this stamp."""
    if stamp != stamp_of(submission):
        raise Refusal(text("The report has changed since you opened it. Look at it again."))
