"""The page that checks an entry list, by names or numbers, against an event's limits."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.access import desk_page
from accounts.actors import Actor
from common.findings import Text, text
from desks.arbiter.entry_lists import parse_entry_list, players_by_number
from desks.refusals import refusal_as_message
from players.matching.lists import RowMatch, match_rows
from players.matching.sections import SectionToMatch
from players.models import Player
from publication.entry_checks.forms import EntryLimitsForm, outcome_context
from publication.entry_checks.verdicts import CheckedLine, EntryChecker
from tournaments.access import systems_of
from tournaments.report import ReportEntrant


@desk_page
def check_entries(request: HttpRequest, actor: Actor) -> HttpResponse:
    entries_help = _(
        "One player a line: a number, or a name with sex, birth year and school, "
        "as in “王小明 男 2015 南山实验小学”."
    )
    form = EntryLimitsForm(request, systems_of(actor), entries_help)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        with refusal_as_message(request):
            checker = EntryChecker(form.limits(), is_public=False)
            lines = _check_lines(actor, checker, form.cleaned_data["entries"])
            context |= outcome_context(checker, lines)
    return render(request, "arbiter/entry_check.html", context)


def _check_lines(actor: Actor, checker: EntryChecker, typed: str) -> list[CheckedLine]:
    entrants = parse_entry_list(actor, typed)
    matches = match_rows(actor, SectionToMatch(entrants))
    numbered = players_by_number([entrant.id for entrant in entrants if entrant.id])
    meant = {entrant.no: _players_meant(entrant, matches[entrant.no]) for entrant in entrants}
    # All are checked together, to keep the number of queries fixed.
    verdicts = checker.verdicts([player for players in meant.values() for player in players])
    return [
        CheckedLine(
            no=entrant.no,
            typed=entrant.name,
            who=_who_is(entrant, matches[entrant.no], numbered),
            verdicts=[next(verdicts) for _player in meant[entrant.no]],
            problem=_problem_of(matches[entrant.no]),
        )
        for entrant in entrants
    ]


def _who_is(entrant: ReportEntrant, match: RowMatch, numbered: dict[str, Player]) -> int | str:
    """Goes by the number first, since the matcher links a player to only one line."""
    if entrant.id in numbered and not match.problem:
        return numbered[entrant.id].pk
    if match.sure and not match.problem:
        return match.sure.pk
    # Without a number, namesakes may be different people.
    return f"{entrant.id} {entrant.name}" if entrant.id else f"line {entrant.no}"


def _players_meant(entrant: ReportEntrant, match: RowMatch) -> list[Player]:
    if match.candidates or match.problem:
        return match.players
    newcomer = Player(name=entrant.name)
    newcomer.birth = entrant.birth_date
    return [newcomer]


def _problem_of(match: RowMatch) -> Text | None:
    if match.problem:
        return match.problem
    if match.candidates and not match.sure:
        return text("It is not certain who is meant. Add the player's number to the line.")
    return None
