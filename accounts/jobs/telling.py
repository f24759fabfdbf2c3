"""Tells a user who left the progress page that their change was refused or failed."""

import time

from accounts.jobs.store import note_told, untold_jobs
from accounts.models import User
from accounts.notices import notify
from common.findings import Text, text

JOB_PAGE = "/desk/jobs/{}/"
SECONDS_TO_LOOK = 60  # A browser lets a tab in the background ask only once a minute.


def notify_of_refusal(user: User, key: str, work: Text, link: str = "") -> None:
    """Tells of a confirmed change whose job keeps its own refusal, and so ends as done."""
    notify(
        [user],
        key=key,
        subject=text("Not completed: %(work)s", work=work),
        body=text("You confirmed it, but it could not be done. Nothing was changed."),
        link=link,
    )


def notify_of_untold_jobs() -> None:
    for job in untold_jobs():
        if time.time() - job.finished_at < SECONDS_TO_LOOK:
            continue
        assert job.owner_id is not None
        notify(
            User.objects.filter(pk=job.owner_id),
            key=f"job:{job.id}",
            subject=text("Not completed: %(work)s", work=job.title),
            # The cause may name a child, and a notice is mailed and kept.
            body=text("It was refused or failed after you left. Its page says why, for one day."),
            link=JOB_PAGE.format(job.id),
        )
        note_told(job)
