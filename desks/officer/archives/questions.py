"""An archive's queue of questions. With JavaScript, each answer is saved as it is given."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.access import officer_page
from accounts.actors import Actor
from common.findings import Refusal, Text
from desks.officer.archives.views import get_archive
from players.clubs.history import latest_clubs
from players.models import Player
from players.privacy.disclosure import seen_by
from ratings.archives.staged.actions import answer_questions
from ratings.archives.staged.questions import NEW, PLAYER, ArchiveQuestion, AskedEntry
from ratings.archives.staged.surveys import survey_of
from ratings.models import StagedArchive

QUESTIONS_A_PAGE = 50
CHOICE_FIELD = "who-"
NUMBER_FIELD = "number-"
NEWCOMER_LABELS = {
    NEW: _("Someone else, new to the register"),
    "new-M": _("New to the register, male"),
    "new-F": _("New to the register, female"),
}


class ShownOption(NamedTuple):
    value: str
    player: Player | None = None
    entries: Sequence[AskedEntry] = ()
    evidence: Sequence[Text] = ()
    label: str = ""


class ShownQuestion(NamedTuple):
    question: ArchiveQuestion
    options: list[ShownOption]
    answer: str


@officer_page
def questions_page(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    archive = get_archive(actor, pk)
    if "HX-Request" in request.headers:
        return _save_one(request, actor, archive)
    paginator = Paginator(survey_of(archive).questions, QUESTIONS_A_PAGE)
    if request.method == "POST":
        if _save_page(request, actor, archive):
            return _next_step(archive, after=paginator.get_page(request.GET.get("page")).number)
    elif archive.state != archive.State.OPEN or not paginator.count:
        return redirect("archives:archive", pk)

    first_open = next(iter(_open_pages(archive)), 1)
    page = paginator.get_page(request.GET.get("page", first_open))
    context = {
        "archive": archive,
        "page": page,
        "shown": _show(actor, list(page), archive.answers),
    }
    return render(request, "officer/archives/questions.html", context)


def _given(data: QueryDict, field: str, prefix: str = "") -> dict[str, str]:
    return {
        name.removeprefix(field): prefix + str(value).strip()
        for name, value in data.items()
        if name.startswith(field) and str(value).strip()
    }


def _save_page(request: HttpRequest, actor: Actor, archive: StagedArchive) -> bool:
    """Saves the choices first, so that a mistyped number loses no other answer."""
    batches = [_given(request.POST, CHOICE_FIELD)]
    batches += [{key: each} for key, each in _given(request.POST, NUMBER_FIELD, PLAYER).items()]
    is_saved = True
    for given in filter(None, batches):
        try:
            answer_questions(actor, archive, given)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            is_saved = False
    archive.refresh_from_db()
    return is_saved


def _save_one(request: HttpRequest, actor: Actor, archive: StagedArchive) -> HttpResponse:
    """Saves one answer, and draws its question as the office now has it."""
    given = _given(request.POST, CHOICE_FIELD) | _given(request.POST, NUMBER_FIELD, PLAYER)
    refusal = None
    try:
        answer_questions(actor, archive, given)
    except Refusal as cause:
        refusal = cause
    archive.refresh_from_db()
    asked = [each for each in survey_of(archive).questions if each.key == request.GET.get("key")]
    context = {
        "archive": archive,
        "each": next(iter(_show(actor, asked, archive.answers)), None),
        "refusal": refusal,
    }
    return render(request, "officer/archives/_question.html", context)


def _open_pages(archive: StagedArchive) -> list[int]:
    """Returns the page of each question that has no answer."""
    return [
        position // QUESTIONS_A_PAGE + 1
        for position, question in enumerate(survey_of(archive).questions)
        if not question.answer_in(archive.answers)
    ]


def _next_step(archive: StagedArchive, after: int) -> HttpResponse:
    later = [page for page in _open_pages(archive) if page > after]
    if not later:
        return redirect("archives:archive", archive.pk)
    address = reverse("archives:questions", args=[archive.pk], query={"page": later[0]})
    return redirect(address)


def _show(
    actor: Actor, questions: list[ArchiveQuestion], answers: Mapping[str, str]
) -> list[ShownQuestion]:
    """Looks the players up now, so that a name masked since the upload is masked here."""
    numbers = {person.number for question in questions for person in question.offered}
    numbers |= {question.answer_in(answers).removeprefix(PLAYER) for question in questions}
    found = Player.objects.filter(number__among=numbers).select_related("home")
    players = {PLAYER + player.number: player for player in found}
    clubs = latest_clubs(player.pk for player in found)
    for record in found:
        record.club = clubs.get(record.pk, "")  # `seen_by` hides it from other officers.

    shown = []
    for question in questions:
        options = []
        for person in question.offered:
            value = person.answers[0]
            player = players.get(value)
            seen = seen_by(actor, player, question.entries[0].name) if player else None
            options.append(ShownOption(value, seen, person.entries, person.evidence))
        answer = question.answer_in(answers)
        if answer in players and all(option.value != answer for option in options):
            options.append(ShownOption(answer, seen_by(actor, players[answer])))
        for way in question.ways_to_be_new:
            options.append(ShownOption(way, label=str(NEWCOMER_LABELS[way])))
        shown.append(ShownQuestion(question, options, answer))
    return shown
