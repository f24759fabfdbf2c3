"""Who is who: each open entrant beside the players whom he may be, all settled by one form."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import desk_page
from accounts.actors import Actor
from common.db.bulk import collector_paused
from common.findings import Refusal, Text, text
from common.spreadsheets.cells import parse_birth
from desks.arbiter.pages import OpenEvent, open_event
from desks.arbiter.player_summaries import PlayerSummary, profiles_of
from desks.refusals import refusal_as_message
from players.cells import parse_rating
from players.matching.candidates import Candidate, Match
from players.models import Player
from players.search.finding import search_staff
from tournaments.entrants.identifying import candidates_for, clear_choice, newest_record, settle
from tournaments.entrants.identities import Identity, identify
from tournaments.entrants.links import Link
from tournaments.entrants.newcomers import registered_meanwhile
from tournaments.models import Submission, Tournament

DOUBTFUL_A_PAGE = 40
OUTSIDERS = ("newcomer", "guest")
FACTS = ("sex", "birth", "consent", "fmjd")
_KEY = re.compile("[0-9]{1,9}")


class Answer(NamedTuple):
    """One entrant's part of the form, as typed."""

    choice: str  # A player's key, one of OUTSIDERS, or blank.
    sex: str
    birth: str
    consent: str
    fmjd: str


class Question(NamedTuple):
    identity: Identity
    match: Match
    options: list[tuple[PlayerSummary, Candidate]]
    answer: Answer
    fault: Text | None


@desk_page
@collector_paused()
def who(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    opened = open_event(actor, pk)
    submission = opened.latest
    if submission is None or not (
        opened.draft or (opened.is_officer and opened.event.state == Tournament.State.SUBMITTED)
    ):
        return redirect("arbiter:event", pk)
    typed: dict[int, Answer] = {}
    faults: dict[int, Text] = {}
    if request.method == "POST":
        with refusal_as_message(request):
            typed = _answers(request.POST, identify(opened.as_seen(request)))
            faults = _save(request, actor, submission, typed)
            if not faults:
                return _next_page(request, submission)
            messages.error(request, _("The entrants below are still open. Mend what is marked."))
    return _page(request, opened, submission, typed, faults)


def _next_page(request: HttpRequest, submission: Submission) -> HttpResponse:
    if len(submission.links) == len(submission.report.players):
        return redirect("arbiter:event", submission.tournament_id)
    query = {} if "no" in request.GET and "rest" not in request.GET else {"rest": 1}
    return redirect(reverse("arbiter:who", args=[submission.tournament_id], query=query))


def _answers(form: QueryDict, identities: Mapping[int, Identity]) -> dict[int, Answer]:
    """A fact left blank takes the one given for everybody."""
    return {
        no: Answer(
            str(form[f"choice-{no}"]),
            *(
                str(form.get(f"{fact}-{no}") or form.get(f"{fact}-all", "")).strip()
                for fact in FACTS
            ),
        )
        for no in identities
        if form.get(f"choice-{no}")
    }


def _save(
    request: HttpRequest, actor: Actor, submission: Submission, typed: Mapping[int, Answer]
) -> dict[int, Text]:
    """Takes every complete answer, and returns what is wrong with the others."""
    entrants = {entrant.no: entrant for entrant in submission.report.players}
    decisions, faults = {}, {}
    for no, answer in typed.items():
        try:
            decisions[no] = _link(answer, Link.as_in_file("newcomer", entrants[no]))
        except Refusal as refusal:
            faults[no] = refusal.message
    if decisions:
        seen = request.POST.get("newest", "")
        settle(actor, submission, decisions, int(seen) if _KEY.fullmatch(seen) else None)
        messages.success(request, _("Entrants settled: %(count)s.") % {"count": len(decisions)})
    return faults


def _link(answer: Answer, in_file: Link) -> Link:
    if _KEY.fullmatch(answer.choice):
        return Link(kind="player", player=int(answer.choice))
    if answer.choice not in OUTSIDERS or answer.sex not in Player.Sex.values:
        raise Refusal(text("Choose the sex."))
    is_guest = answer.choice == "guest"
    return Link(
        kind="guest" if is_guest else "newcomer",
        sex=answer.sex,
        birth_date=parse_birth(answer.birth) if answer.birth else "",
        consent=answer.consent if answer.consent in Player.Consent.values else "",
        title=in_file.title,
        number="" if is_guest else in_file.number,
        fmjd=parse_rating(answer.fmjd) if answer.fmjd else None,
    )


def _page(
    request: HttpRequest,
    opened: OpenEvent,
    submission: Submission,
    typed: dict[int, Answer],
    faults: dict[int, Text],
) -> HttpResponse:
    newest, identities = newest_record(), identify(submission)
    single = next((no for no in identities if str(no) == request.GET.get("no")), None)
    doubts = registered_meanwhile(submission, identities)
    unsettled = [
        no
        for no, each in identities.items()
        if each.kind == "unsettled" or no in doubts or no in faults
    ]
    asked = unsettled if single is None else [single]
    matches = candidates_for([identities[no].entrant for no in asked], identities)
    groups: dict[str, list[int]] = {"doubtful": [], "clear": [], "new": []}
    is_second_look = (
        bool(typed) or "rest" in request.GET
    )  # Whoever was left open must not come back ticked.
    for no, match in matches.items():
        is_doubtful = no == single or no in doubts or (is_second_look and no not in typed)
        groups["doubtful" if is_doubtful else _group_of(match)].append(no)
    waiting = len(groups["doubtful"][DOUBTFUL_A_PAGE:])
    del groups["doubtful"][DOUBTFUL_A_PAGE:]
    candidates = {
        no: _candidates(matches[no], group) for group, numbers in groups.items() for no in numbers
    }
    if single is not None:
        candidates[single] = _with_search(
            candidates[single], identities[single], request.GET.get("q", "")
        )
    profiles = profiles_of([each.player for own in candidates.values() for each in own], submission)

    def question(no: int, group: str) -> Question:
        answer = typed.get(no) or _first_answer(
            submission, identities[no], matches[no], group, no in doubts
        )
        options = [(profiles[each.player.pk], each) for each in candidates[no]]
        return Question(identities[no], matches[no], options, answer, faults.get(no))

    return opened.render(
        request,
        "who",
        **{group: [question(no, group) for no in numbers] for group, numbers in groups.items()},
        newest=newest,
        waiting=waiting,
        single=single,
        settled=[each for no, each in identities.items() if no not in matches]
        if single is None
        else [],
        takes_guests=opened.event.rulebook.registration,
    )


def _group_of(match: Match) -> str:
    if clear_choice(match):
        return "clear"
    return (
        "doubtful"
        if any(not each.differs or each.likeness == "id" for each in match.candidates)
        else "new"
    )


def _candidates(match: Match, group: str) -> list[Candidate]:
    found = [Candidate(match.player, "id", False)] if match.player else match.candidates
    return found if group == "doubtful" else found[:1]


def _with_search(found: list[Candidate], identity: Identity, query: str) -> list[Candidate]:
    others: Iterable[Player] = [
        *filter(None, [identity.player]),
        *(search_staff(query, size=8).players if query else []),
    ]
    known = {candidate.player for candidate in found}
    return found + [
        Candidate(player, "name", False) for player in dict.fromkeys(others) if player not in known
    ]


def _first_answer(
    submission: Submission, identity: Identity, match: Match, group: str, in_doubt: bool
) -> Answer:
    """A doubtful entrant starts with no choice made: a default could credit the wrong child."""
    person, outside = identity.person, submission.tournament.rulebook.outside_rating
    player = identity.player or (clear_choice(match) if group == "clear" else None)
    if player or in_doubt:
        choice = str(player.pk) if player else ""
    elif identity.kind in OUTSIDERS:
        choice = identity.kind
    else:
        choice = "" if group != "new" else "guest" if identity.entrant.guest else "newcomer"
    if identity.player:
        return Answer(choice, "", "", "", "")
    fmjd = getattr(person, outside) if outside else None
    return Answer(choice, person.sex, person.birth, person.consent, str(fmjd or ""))
