"""Who is who: one form shows each open entrant beside the players whom they may be."""

from collections.abc import Mapping

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import desk_page
from accounts.actors import Actor
from common.findings import Refusal
from common.templatetags.error_summary import SummaryLine
from desks.arbiter.identifying.answers import (
    EntrantAnswer,
    link_for,
    parse_player_id,
    read_answers,
)
from desks.arbiter.identifying.questions import question_for_one, questions_for_all
from desks.arbiter.identifying.unconfirmed import FOR_ALL, UnconfirmedAnswers
from desks.arbiter.pages import OpenEvent, open_event
from desks.refusals import refusal_as_message
from tournaments.entrants.identifying import identify_entrants, newest_player_id
from tournaments.models import Section, Submission


@desk_page
def who_is_who(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """Identifies a draft's entrants or, for an officer, the newcomers of a submitted report."""
    opened = open_event(actor, pk)
    submission = opened.latest
    is_reviewing = opened.is_officer and opened.event.state == Section.State.SUBMITTED
    if submission is None or not (opened.draft or is_reviewing):
        return redirect("arbiter:event", pk)
    answers: dict[int, EntrantAnswer] = {}
    if request.method == "POST":
        unconfirmed = UnconfirmedAnswers(request, submission)
        if "look_up" in request.POST or not opened.is_up_to_date(request):
            unconfirmed.keep_posted()
        with refusal_as_message(request):
            opened.require_rows_unchanged(request)
            if "look_up" in request.POST:
                return _redirect_to_search(request)
            answers = read_answers(request.POST, submission.report.players)
            faulty_answers = _save_answers(request, actor, submission, answers)
            unconfirmed.drop_posted()
            if not faulty_answers:
                return _redirect_after_saving(request, submission)
            answers |= faulty_answers
            messages.error(request, _("The entrants below are still open. Fix what is marked."))
    return _render_questions(request, opened, submission, answers)


def _redirect_to_search(request: HttpRequest) -> HttpResponse:
    """Leads to the page of the one entrant whom the pressed button names."""
    query = request.GET.copy()
    query["no"] = request.POST.get("look_up", "")
    query["q"] = request.POST.get("q", "")
    return redirect(f"{request.path}?{query.urlencode()}")


def _save_answers(
    request: HttpRequest, actor: Actor, submission: Submission, answers: Mapping[int, EntrantAnswer]
) -> dict[int, EntrantAnswer]:
    """Saves every complete answer, and returns the others with their errors."""
    entrants = {entrant.no: entrant for entrant in submission.report.players}
    decisions = {}
    faulty_answers = {}
    for no, answer in answers.items():
        try:
            decisions[no] = link_for(answer, entrants[no])
        except Refusal as refusal:
            faulty_answers[no] = answer._replace(error=refusal.message)
    if decisions:
        newest_seen = parse_player_id(request.POST.get("newest", ""))
        identify_entrants(actor, submission, decisions, newest_seen)
        messages.success(request, _("Entrants identified: %(count)s.") % {"count": len(decisions)})
    return faulty_answers


def _redirect_after_saving(request: HttpRequest, submission: Submission) -> HttpResponse:
    if len(submission.links) == len(submission.report.players):
        return redirect("arbiter:event", submission.section_id)
    # `rest` says that the arbiter has already answered the page of all the entrants.
    has_answered_all = "rest" in request.GET or "no" not in request.GET
    query = {"rest": 1} if has_answered_all else {}
    return redirect(reverse("arbiter:who", args=[submission.section_id], query=query))


def _error_lines(submission: Submission, answers: Mapping[int, EntrantAnswer]) -> list[SummaryLine]:
    lines = []
    for entrant in submission.report.players:
        answer = answers.get(entrant.no)
        if answer and answer.error:
            label = f"{entrant.no}. {entrant.name}"
            lines.append(SummaryLine(str(answer.error), label, field_id=f"entrant-{entrant.no}"))
    return lines


def _render_questions(
    request: HttpRequest,
    opened: OpenEvent,
    submission: Submission,
    answers: Mapping[int, EntrantAnswer],
) -> HttpResponse:
    unconfirmed = UnconfirmedAnswers(request, submission)
    # Read before the candidates, so that a player registered in between counts as unseen.
    newest = newest_player_id()
    start_numbers = {str(entrant.no): entrant.no for entrant in submission.report.players}
    single_no = start_numbers.get(request.GET.get("no", ""))
    if single_no is None:
        is_second_look = bool(answers) or "rest" in request.GET
        questions = questions_for_all(opened.actor, submission, answers, is_second_look)
    else:
        query = request.GET.get("q", "")
        questions = question_for_one(
            opened.actor, submission, single_no, answers.get(single_no), query
        )
    asked = [FOR_ALL] if single_no is None else []
    for group in questions.groups.values():
        asked += [str(question.identity.entrant.no) for question in group]
        if not answers:
            group[:] = map(unconfirmed.fill_in, group)
    return opened.render(
        request,
        "who",
        doubtful=questions.groups.get("doubtful"),
        clear=questions.groups.get("clear"),
        new=questions.groups.get("new"),
        waiting=questions.waiting,
        identified=questions.identified,
        asked=[unconfirmed.keys[no] for no in asked],
        error_lines=_error_lines(submission, answers),
        for_all=unconfirmed.for_all(),
        newest=newest,
        single_no=single_no,
        takes_guests=opened.event.rulebook.needs_registration,
    )
