"""Each racer looks at the office as its user would, and returns what they do once released."""

from datetime import date
from functools import partial

from django.conf import settings

from accounts.actors import COMMAND_LINE
from publication.corrections.jobs import run_job
from publication.corrections.requests import Suspend
from publication.models import CorrectionJob
from publication.suspending import suspend
from publication.tasks import do_what_is_due
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from tests.trust.forks import command
from tests.trust.season import actor, all_play_all, drafted, event, previewed_withdrawal
from tournaments.models import Section
from tournaments.submissions.drafts import discard_draft
from tournaments.submissions.submitting import return_submission, submit


def approving(name, officer="officer"):
    return partial(
        _quietly, approve, actor(officer), event(name).current, Decisions(waive="archive")
    )


def returning(name):
    return partial(
        return_submission, actor("colleague"), event(name).current, "Round 2 is missing."
    )


def resubmitting(name):
    last = event(name).current.report
    numbers = " ".join(entrant.id or entrant.name for entrant in last.players)
    return partial(
        submit, actor("arbiter"), drafted(all_play_all(name, last.start, numbers, "="), event(name))
    )


def discarding():
    return partial(discard_draft, actor("arbiter"), event("Draft").draft())


def uploading():
    return upload_a_draft


def upload_a_draft():
    drafted(all_play_all("Draft", "2025-07-27"))


def suspending(number):
    """From after the last issued list. Once a later one is issued, that needs a correction."""
    request = Suspend(number, first_day=date(2025, 7, 1), last_day=date(2025, 12, 31))
    return partial(suspend, COMMAND_LINE, request, "an engine")


def scheduling():
    return do_what_is_due


def running(line):
    """A command, in which `#March` is that event's id and `~march.json` a file of the season's."""
    return partial(command, *map(_meaning, line.split()))


def working():
    """A worker that is handed the confirmed withdrawal."""
    return partial(run_job, CorrectionJob.objects.get().pk)


def confirm_withdrawal():
    previewed_withdrawal("March")
    CorrectionJob.objects.update(state=CorrectionJob.State.APPLYING)


def submit_twins():
    """Two copies of one event, as when each was submitted before the other was committed."""
    copies = [drafted(all_play_all(name, "2025-07-20", "C D E H")) for name in ("Twin", "Copy")]
    submit(COMMAND_LINE, copies[0])
    Section.objects.filter(name="Twin").update(state=Section.State.DRAFT)
    submit(COMMAND_LINE, copies[1])
    Section.objects.filter(name="Twin").update(state=Section.State.SUBMITTED)


def _meaning(word):
    if word.startswith("#"):
        return event(word[1:]).pk
    return settings.HOME / word[1:] if word.startswith("~") else word


def _quietly(action, *arguments):
    action(*arguments)
