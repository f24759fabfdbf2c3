"""Runs a correction from the desk as two jobs, since a replay can be long: preview, then apply."""

from datetime import datetime, timedelta

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from accounts.actors import Actor
from accounts.jobs.running import as_refusal
from accounts.jobs.starting import find_job, is_under_way, start_on_commit
from accounts.jobs.store import KEPT_SECONDS, Job, job_store
from accounts.jobs.telling import notify_of_refusal
from common.findings import Refusal, text
from common.tasks.progress import report_progress
from publication.corrections.applying import PreviewOutdated, apply_correction, preview_correction
from publication.corrections.outcomes import CorrectionOutcome
from publication.corrections.overviews import OutcomeOverview, make_overview
from publication.corrections.requests import Amend, Replace, Request, decode_request
from publication.models import CorrectionJob
from ratings.task_refusals import decode_refusal, encode_refusal
from tournaments.models import Submission, as_json

State = CorrectionJob.State
RUNNING_STATES = (State.PREVIEWING, State.APPLYING)
STRANDED_AFTER = timedelta(minutes=1)
TITLE = text("Corrections")
JOB_PAGE = "/desk/officer/corrections/jobs/{}/"


@transaction.atomic
def start_job(actor: Actor, request: Request, reason: str) -> CorrectionJob:
    """Stores an officer's request, and queues its preview."""
    actor.require_officer(path=actor.authority_path)
    if not reason.strip():
        raise Refusal(text("Give a reason."))
    assert actor.user is not None
    job = CorrectionJob.objects.create(
        user=actor.user, request_json=as_json(request), reason=reason
    )
    queue_work(job)
    return job


@transaction.atomic
def confirm_job(actor: Actor, job: CorrectionJob, seen: str) -> None:
    """Queues a previewed correction. `seen` is the token of the preview on the officer's screen."""
    if job.user != actor.user:
        raise PermissionDenied
    outdated = text("Something has changed since the preview. Please look at it again.")
    outcome = outcome_of(job)
    if outcome is None or outcome.token != seen:
        raise Refusal(outdated)
    # Of two confirmations at once, only one finds the row still waiting.
    waiting = CorrectionJob.objects.filter(
        pk=job.pk, state=State.PREVIEWED, outcome_json=job.outcome_json
    )
    claimed = waiting.update(state=State.APPLYING, queued_at=timezone.now())
    if not claimed:
        raise Refusal(outdated)
    queue_work(CorrectionJob.objects.get(pk=job.pk))


def discard_job(actor: Actor, job: CorrectionJob) -> None:
    """Gives up a previewed correction, so that it no longer awaits confirmation."""
    if job.user != actor.user:
        raise PermissionDenied
    _mark_refused(job, Refusal(text("You discarded this correction. Nothing was changed.")))
    waiting = CorrectionJob.objects.filter(pk=job.pk, state=State.PREVIEWED)
    if not waiting.update(state=job.state, refusal_json=job.refusal_json):
        raise Refusal(text("This correction no longer awaits confirmation."))


def awaits_confirmation(job: CorrectionJob) -> bool:
    return job.state == State.PREVIEWED and not _has_lost_its_draft(job)


def outcome_of(job: CorrectionJob) -> CorrectionOutcome | None:
    if not job.outcome_json:
        return None
    return msgspec.json.decode(job.outcome_json, type=CorrectionOutcome)


def overview_of(job: CorrectionJob) -> OutcomeOverview | None:
    """Returns what the job's page shows. It reads the outcome only if no overview is kept."""
    kept: OutcomeOverview | None = job_store().get(_overview_key(job))
    if kept:
        return kept
    outcome = outcome_of(job)
    return _keep_overview(job, outcome) if outcome else None


def refusal_of(job: CorrectionJob) -> Refusal | None:
    if job.state == State.PREVIEWED and _has_lost_its_draft(job):
        message = text(
            "The draft was discarded or changed after this preview. Nothing was applied."
        )
        return Refusal(message)
    return decode_refusal(job.refusal_json)


def queue_work(job: CorrectionJob) -> None:
    """Has the correction previewed or applied, as its state asks."""
    start_on_commit(Actor.of(job.user), _work, job.pk, job.queued_at, title=TITLE)


def work_on(job: CorrectionJob) -> Job | None:
    """Returns the latest preview or applying of the correction, with its progress."""
    return find_job(Actor.of(job.user), _work, job.pk, job.queued_at)


def stranded_jobs() -> list[int]:
    """Returns the ids of the jobs that nothing is running, as after a restore."""
    queued_before = timezone.now() - STRANDED_AFTER
    stranded = CorrectionJob.objects.filter(state__in=RUNNING_STATES, queued_at__lt=queued_before)
    return [job.pk for job in stranded if not is_under_way(work_on(job))]


@transaction.atomic
def run_job(job_id: int) -> None:
    """Previews or applies a job's correction, as its state asks.

    The job's row is locked and changes with the correction, so a second run does nothing.
    """
    job = (
        CorrectionJob.objects.select_for_update()
        .filter(pk=job_id, state__in=RUNNING_STATES)
        .first()
    )
    if job is None:
        return
    is_confirmed = job.state == State.APPLYING
    try:
        _preview_or_apply(job)
    except PreviewOutdated as outdated:
        job.state = State.PREVIEWED
        job.outcome_json = as_json(outdated.outcome)
        job.asked_again = True
        _keep_overview(job, outdated.outcome)
    except (Refusal, PermissionDenied) as error:
        _mark_refused(job, as_refusal(error))
    job.save()
    if is_confirmed and job.state != State.APPLIED:
        key = f"correction:{job.pk}:{job.queued_at.timestamp()}"
        notify_of_refusal(job.user, key, TITLE, JOB_PAGE.format(job.pk))


def _has_lost_its_draft(job: CorrectionJob) -> bool:
    request = decode_request(job.request_json)
    if not isinstance(request, Replace):
        return False
    drafts = Submission.objects.filter(submitted_at=None)
    return not drafts.filter(pk=request.submission, edits=request.edits).exists()


def _preview_or_apply(job: CorrectionJob) -> None:
    if not job.user.is_active:
        raise PermissionDenied
    actor = Actor.of(job.user)
    request = decode_request(job.request_json)

    confirmed = outcome_of(job) if job.state == State.APPLYING else None
    if confirmed:
        applied = apply_correction(
            actor, request, job.reason, seen=confirmed.token, progress=report_progress
        )
        job.correction = applied.correction
        job.state = State.APPLIED
        outcome = applied.outcome
    else:
        outcome = preview_correction(actor, request, report_progress)
        job.outcome_json = as_json(outcome)
        job.state = State.PREVIEWED
    _keep_overview(job, outcome)


def _keep_overview(job: CorrectionJob, outcome: CorrectionOutcome) -> OutcomeOverview:
    is_amendment = isinstance(decode_request(job.request_json), Amend)
    overview = make_overview(outcome, is_amendment=is_amendment)
    job_store().set(_overview_key(job), overview, expire=KEPT_SECONDS)
    return overview


def _overview_key(job: CorrectionJob) -> str:
    """A job's outcome can change only after it is queued again."""
    return f"overview {job.pk} {job.queued_at.timestamp()}"


def _mark_refused(job: CorrectionJob, refusal: Refusal) -> None:
    job.state = State.REFUSED
    job.refusal_json = encode_refusal(refusal)


def _work(actor: Actor, job_id: int, queued_at: datetime) -> None:
    """`queued_at` keeps a confirmation from being taken for the preview that is just ending."""
    run_job(job_id)
