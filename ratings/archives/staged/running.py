"""The task that reads a staged archive and, when its officer has asked, loads it."""

from datetime import timedelta

from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from accounts.actors import Actor
from common.db.transactions import atomic_with_commit_steps
from common.findings import Refusal, text
from common.tasks.app import app
from ratings.archives.applying import apply_plan
from ratings.archives.staged.questions import QuestionedPlan
from ratings.archives.staged.reading import read_archive
from ratings.archives.staged.store import drop_files
from ratings.archives.staged.surveys import Survey, survey_of
from ratings.models import StagedArchive
from ratings.task_refusals import as_refusal, encode_refusal
from tournaments.models import as_json
from tournaments.powers import obstacle_in_system, refuse_if

State = StagedArchive.State
RUNNING_STATES = (State.READING, State.LOADING)
STRANDED_AFTER = timedelta(minutes=1)
PROGRESS_KEPT_SECONDS = 600


def require_loader(actor: Actor, system: str) -> None:
    """Refuses all but an officer who may approve in the system (G20)."""
    actor.require_officer(system, actor.authority_path)
    refuse_if(obstacle_in_system(actor, system))


def stranded_archives() -> list[int]:
    """Returns the ids of the archives whose task may have been lost."""
    running = StagedArchive.objects.filter(state__in=RUNNING_STATES)
    stranded = running.filter(changed_at__lt=timezone.now() - STRANDED_AFTER)
    return list(stranded.values_list("pk", flat=True))


def loading_progress(archive: StagedArchive) -> dict[str, int] | None:
    """Returns the sections `done` and their `total`, which the database shows only at the end."""
    return cache.get(_progress_key(archive))


@app.task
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

    def progress(done: int, total: int) -> None:
        cache.set(_progress_key(archive), {"done": done, "total": total}, PROGRESS_KEPT_SECONDS)

    apply_plan(actor, read.sections, plan.answered_rows(), reason=archive.reason, progress=progress)
    archive.state = State.LOADED
    archive.answers = {}
    archive.survey_json = as_json(Survey(read.files))
    drop_files(archive)


def _progress_key(archive: StagedArchive) -> str:
    return f"archive:{archive.pk}:{archive.changed_at.timestamp()}"
