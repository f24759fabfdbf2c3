"""What an officer does with an archive of their own: stage, revise, answer, load or discard it."""

from collections.abc import Mapping, Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction

from accounts.actors import Actor
from common.db.transactions import atomic_with_commit_steps
from common.findings import Refusal, text
from players.models import Player
from ratings.archives.files import unpack
from ratings.archives.staged.questions import PLAYER
from ratings.archives.staged.running import RUNNING_STATES, queue_work, require_loader
from ratings.archives.staged.store import drop_files, store_files, stored_files
from ratings.archives.staged.surveys import survey_of
from ratings.models import StagedArchive
from tournaments.submissions.sources import OriginalFile

State = StagedArchive.State
BUSY = text("The office is working on this archive. Wait until it has finished.")


def require_owner(actor: Actor, archive: StagedArchive) -> None:
    """Nobody else sees an archive, since its files hold children's details."""
    if actor.user is None or archive.user_id != actor.user.pk:
        raise PermissionDenied
    require_loader(actor, archive.system)


@atomic_with_commit_steps()
def stage_archive(
    actor: Actor, system: str, uploads: Sequence[OriginalFile], facts: Mapping[str, str]
) -> StagedArchive:
    """Keeps the files, and queues their reading. `facts` are for the files that lack them."""
    require_loader(actor, system)
    assert actor.user is not None
    archive = StagedArchive(user=actor.user, system=system, facts=dict(facts))
    store_files(archive, unpack(uploads))
    _queue(archive, State.READING)
    return archive


@atomic_with_commit_steps()
def revise_archive(
    actor: Actor,
    archive: StagedArchive,
    *,
    uploads: Sequence[OriginalFile],
    facts: Mapping[str, str],
    dates: Mapping[str, Mapping[str, str]],
    set_aside: Sequence[str],
) -> None:
    """Has the archive read again. An upload takes the place of the file of the same name."""
    archive = _lock_open(actor, archive)
    added = {file.name: file for file in unpack(uploads)} if uploads else {}
    if added:
        kept = {file.name: file for file in stored_files(archive)}
        store_files(archive, unpack((kept | added).values()))
    archive.facts = dict(facts)
    archive.dates = dict(dates)
    archive.set_aside = [name for name in set_aside if name not in added]
    _queue(archive, State.READING)


@transaction.atomic
def answer_questions(actor: Actor, archive: StagedArchive, given: Mapping[str, str]) -> None:
    """Keeps the answers, which are given by the key of any of a question's entries."""
    archive = _lock_open(actor, archive)
    numbers = {each.removeprefix(PLAYER) for each in given.values() if each.startswith(PLAYER)}
    known = Player.objects.filter(number__among=numbers).values_list("number", flat=True)
    for number in numbers - set(known):
        raise Refusal(text("Nobody in the register has the number %(id)s.", id=number))
    questions = {
        entry.key: question
        for question in survey_of(archive).questions
        for entry in question.entries
    }
    for key, answer in given.items():
        if key not in questions or not questions[key].option_for(answer):
            raise Refusal(text("The questions have changed. Open them again."))
        archive.answers |= {entry.key: answer for entry in questions[key].entries}
    archive.save(update_fields=["answers", "changed_at"])


@transaction.atomic
def load_archive(actor: Actor, archive: StagedArchive, reason: str) -> None:
    """Queues the loading of every file that is ready. `reason` waives all their breaches."""
    archive = _lock_open(actor, archive)
    obstacle = survey_of(archive).obstacle(archive.answers)
    if obstacle:
        raise Refusal(obstacle)
    archive.reason = reason
    _queue(archive, State.LOADING)


@transaction.atomic
def discard_archive(actor: Actor, archive: StagedArchive) -> None:
    archive = _lock_open(actor, archive)
    drop_files(archive)
    archive.delete()


def _lock_open(actor: Actor, archive: StagedArchive) -> StagedArchive:
    require_owner(actor, archive)
    if archive.state in RUNNING_STATES:  # Its task holds the lock, perhaps for minutes.
        raise Refusal(BUSY)
    locked = StagedArchive.objects.select_for_update().filter(pk=archive.pk).first()
    if locked is None or locked.state == State.LOADED:
        raise Refusal(text("This archive has been loaded or discarded."))
    if locked.state in RUNNING_STATES:
        raise Refusal(BUSY)
    return locked


def _queue(archive: StagedArchive, state: StagedArchive.State) -> None:
    archive.state = state
    archive.refusal_json = ""
    archive.save()
    queue_work(archive)
