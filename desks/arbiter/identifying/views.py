"""Who is who: one form shows each open entrant beside the players whom they may be."""

from collections.abc import Mapping

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import desk_page
from accounts.actors import Actor
from common.templatetags.error_summary import SummaryLine
from desks.arbiter.identifying.answers import (
    EntrantAnswer,
    decide_by_answers,
    parse_player_id,
    read_answers,
)
from desks.arbiter.identifying.questions import question_for_one, questions_for_all
from desks.arbiter.identifying.scope import IdentifyingScope, open_scope
from desks.arbiter.identifying.unconfirmed import FOR_ALL, UnconfirmedAnswers
from desks.refusals import refusal_as_message
from tournaments.entrants.identifying import newest_player_id
from tournaments.entrants.participants import identify_participants


@desk_page
def who_is_who(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """Identifies the entrants of all a tournament's drafts, starting with this section's.

    For an officer, it does the same for the newcomers of the sections that await approval.
    """
    scope = open_scope(actor, pk)
    if scope is None:
        return redirect("arbiter:event", pk)
    answers: dict[int, EntrantAnswer] = {}
    if request.method == "POST":
        unconfirmed = UnconfirmedAnswers(request, scope.participants)
        if "look_up" in request.POST or not scope.opened.is_up_to_date(request):
            unconfirmed.keep_posted()
        with refusal_as_message(request):
            scope.opened.require_rows_unchanged(request)
            if "look_up" in request.POST:
                return _redirect_to_search(request)
            answers = read_answers(request.POST, scope.participants)
            _save_answers(request, scope, answers)
            unconfirmed.drop_posted()
            if not any(answer.error for answer in answers.values()):
                return _redirect_after_saving(request, scope)
            messages.error(request, _("The entrants below are still open. Fix what is marked."))
        scope = open_scope(actor, pk) or scope  # As the answers, or their refusal, left it.
    return _render_questions(request, scope, answers)


def _redirect_to_search(request: HttpRequest) -> HttpResponse:
    """Leads to the page of the one entrant whom the pressed button names."""
    query = request.GET.copy()
    query["no"] = request.POST.get("look_up", "")
    query["q"] = request.POST.get("q", "")
    return redirect(f"{request.path}?{query.urlencode()}")


def _save_answers(
    request: HttpRequest, scope: IdentifyingScope, answers: dict[int, EntrantAnswer]
) -> None:
    """Saves every complete answer, and marks the others with their errors."""
    decisions = decide_by_answers(request.POST, scope.participants, answers)
    if decisions:
        newest_seen = parse_player_id(request.POST.get("newest", ""))
        identify_participants(scope.opened.actor, decisions, newest_seen)
        messages.success(request, _("Entrants identified: %(count)s.") % {"count": len(decisions)})


def _redirect_after_saving(request: HttpRequest, scope: IdentifyingScope) -> HttpResponse:
    event = scope.opened.event
    if all(len(each.links) == len(each.report.players) for each in scope.versions):
        if scope.opened.companions:
            return redirect("arbiter:tournament", event.tournament_id)
        return redirect("arbiter:event", event.pk)
    # `rest` says that the arbiter has already answered the page of all the entrants.
    has_answered_all = "rest" in request.GET or "no" not in request.GET
    query = {"rest": 1} if has_answered_all else {}
    return redirect(reverse("arbiter:who", args=[event.pk], query=query))


def _error_lines(
    scope: IdentifyingScope, answers: Mapping[int, EntrantAnswer]
) -> list[SummaryLine]:
    lines = []
    for key, participant in scope.participants.items():
        answer = answers.get(key)
        if answer and answer.error:
            entrant = participant.identity.entrant
            title = participant.submission.section.title if scope.has_groups else ""
            label = f"{title} {entrant.no}. {entrant.name}".strip()
            lines.append(SummaryLine(str(answer.error), label, field_id=f"entrant-{key}"))
    return lines


def _render_questions(
    request: HttpRequest, scope: IdentifyingScope, answers: Mapping[int, EntrantAnswer]
) -> HttpResponse:
    unconfirmed = UnconfirmedAnswers(request, scope.participants)
    # Read before the candidates, so that a player registered in between counts as unseen.
    newest = newest_player_id()
    keys = {str(key): key for key, participant in scope.participants.items() if participant.places}
    single_no = keys.get(request.GET.get("no", ""))
    if single_no is None:
        is_second_look = bool(answers) or "rest" in request.GET
        questions = questions_for_all(scope, answers, is_second_look)
    else:
        query = request.GET.get("q", "")
        questions = question_for_one(scope, single_no, answers.get(single_no), query)
    asked = [FOR_ALL] if single_no is None else []
    for group in questions.groups.values():
        asked += [str(question.key) for question in group]
        if not answers:
            group[:] = map(unconfirmed.fill_in, group)
    return scope.opened.render(
        request,
        "who",
        doubtful=questions.groups.get("doubtful"),
        clear=questions.groups.get("clear"),
        new=questions.groups.get("new"),
        can_confirm=any(each.only_fit for each in questions.groups.get("doubtful", [])),
        waiting=questions.waiting,
        identified=questions.identified,
        asked=[unconfirmed.keys[key] for key in asked],
        error_lines=_error_lines(scope, answers),
        for_all=unconfirmed.for_all(),
        newest=newest,
        single_no=single_no,
        has_groups=scope.has_groups,
        takes_guests=scope.opened.event.traits.needs_registration,
    )
