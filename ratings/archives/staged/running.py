"""The job that reads a staged archive and, when its officer has asked, loads it."""

from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from accounts.actors import Actor
from accounts.jobs.running import as_refusal
from accounts.jobs.starting import find_job, is_under_way, start_on_commit
from accounts.jobs.store import Job
from accounts.jobs.telling import notify_of_refusal
from common.db.transactions import atomic_with_commit_steps
from common.findings import Refusal, text
from common.tasks.progress import report_progress
from ratings.archives.applying import apply_plan
from ratings.archives.staged.questions import QuestionedPlan
from ratings.archives.staged.reading import read_archive
from ratings.archives.staged.store import drop_files
from ratings.archives.staged.surveys import Survey, survey_of
from ratings.models import StagedArchive
from ratings.task_refusals import encode_refusal
from tournaments.models import as_json
from tournaments.powers import obstacle_in_system, refuse_if

State = StagedArchive.State
RUNNING_STATES = (State.READING, State.LOADING)
STRANDED_AFTER = timedelta(minutes=1)
TITLE = text("Load an archive of results")
ARCHIVE_PAGE = "/desk/officer/systems/archives/{}/"


def require_loader(actor: Actor, system: str) -> None:
    """Refuses all but an officer who may approve in the system (G20)."""
    actor.require_officer(system, actor.authority_path)
    refuse_if(obstacle_in_system(actor, system))


def stranded_archives() -> list[int]:
    """Returns the ids of the archives that nothing is running, as after a restore."""
    running = StagedArchive.objects.filter(state__in=RUNNING_STATES)
    stranded = running.filter(changed_at__lt=timezone.now() - STRANDED_AFTER)
    return [archive.pk for archive in stranded if not is_under_way(work_on(archive))]


def queue_work(archive: StagedArchive) -> None:
    """Has the archive read or loaded, as its state asks."""
    start_on_commit(Actor.of(archive.user), _work, archive.pk, archive.changed_at, title=TITLE)


def work_on(archive: StagedArchive) -> Job | None:
    """Returns the reading or loading that the archive waits for, with its progress."""
    return find_job(Actor.of(archive.user), _work, archive.pk, archive.changed_at)


@atomic_with_commit_steps()
def run_archive(archive_id: int) -> None:
    """The archive's row is locked and changes with the loading, so a second run does nothing."""
    running = StagedArchive.objects.filter(pk=archive_id, state__in=RUNNING_STATES)
    archive = running.select_for_update(skip_locked=True).first()
    if archive is None:
        return
    try:
        _read_and_load(archive)
    except (Refusal, PermissionDenied) as error:
        if archive.state == State.LOADING:
            key = f"archive:{archive.pk}:{archive.changed_at.timestamp()}"
            notify_of_refusal(archive.user, key, TITLE, ARCHIVE_PAGE.format(archive.pk))
        archive.state = State.OPEN
        archive.refusal_json = encode_refusal(as_refusal(error))
    archive.save()


def _read_and_load(archive: StagedArchive) -> None:
    """Loading matches everyone afresh, since the register may have changed over the days."""
    if not archive.user.is_active:
        raise PermissionDenied
    actor = Actor.of(archive.user)
    require_loader(actor, archive.system)
    seen = survey_of(archive)
    read = read_archive(actor, archive)
    plan = QuestionedPlan(actor, read.sections, archive.answers)
    survey = Survey(read.files, plan.questions)
    archive.survey_json = as_json(survey)
    if archive.state == State.READING:
        archive.state = State.OPEN
        return
    if survey.obstacle(archive.answers) or survey.ready != seen.ready:
        raise Refusal(text("The register or the opening list has changed. Look again below."))

    apply_plan(
        actor, read.sections, plan.answered_rows(), reason=archive.reason, progress=report_progress
    )
    archive.state = State.LOADED
    archive.answers = {}
    archive.survey_json = as_json(Survey(read.files))
    drop_files(archive)


def _work(actor: Actor, archive_id: int, changed_at: datetime) -> None:
    """`changed_at` keeps a loading from being taken for the reading that is just ending."""
    run_archive(archive_id)
