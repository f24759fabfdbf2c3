"""Entering and editing a draft's games: those of one round or one player, a page at a time."""

from collections.abc import Mapping
from functools import partial

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.access import desk_page
from accounts.actors import Actor
from common.findings import errors_in
from desks.arbiter.editing.forms import GameRowForm
from desks.arbiter.editing.posted_rows import PostedRows
from desks.arbiter.pages import open_event, save_results
from desks.refusals import refusal_as_message
from players.names import fold
from tournaments.report import Report, ReportGame
from tournaments.validation.contradictions import MAX_ROUNDS, check_report

ROWS_PER_PAGE = 50
MIN_BLANK_ROWS = 2
MAX_BLANK_ROWS = 25


@desk_page
def edit_games(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    opened = open_event(actor, pk)
    if opened.draft is None:
        return redirect("arbiter:event", pk)
    report = opened.draft.report
    names = {entrant.no: entrant.name for entrant in report.players}
    rounds = _rounds_to_offer(report)
    query = request.GET.get("player", "").strip()
    if query:
        shown_round = None
        indexes = _indexes_for_player(report, query)
    else:
        rounds_by_label = {str(number): number for number in rounds}
        shown_round = rounds_by_label.get(request.GET.get("round", ""), rounds[0])
        indexes = [index for index, game in enumerate(report.games) if game.round == shown_round]
    page = Paginator(indexes, ROWS_PER_PAGE).get_page(request.GET.get("page"))

    posted = PostedRows(request, opened)
    make_row = partial(GameRowForm, posted, system=report.system or "", names=names)
    game_rows = {
        index: make_row(
            prefix=str(index), initial=GameRowForm.initial_for(report.games[index], names)
        )
        for index in page
    }
    missing_games = len(names) // 2 - len(indexes) if shown_round else 0
    blank_count = 0 if page.has_next() else min(max(missing_games, MIN_BLANK_ROWS), MAX_BLANK_ROWS)
    blank = {"round": shown_round}
    # Games that were added meanwhile must not push out the rows that have been typed into.
    blank_count = max(blank_count, min(posted.count(blank), MAX_BLANK_ROWS))
    blank_rows = [make_row(prefix=f"new{index}", initial=blank) for index in range(blank_count)]
    rows = [*game_rows.values(), *blank_rows]

    if request.method == "POST":
        with refusal_as_message(request):
            draft = opened.require_rows_unchanged(request)
            if all(row.is_valid() for row in rows):
                save_results(
                    request, actor, draft, games=_edited_games(report, game_rows, blank_rows)
                )
                message = _("Saved. If the standings have changed, edit the final places too.")
                messages.success(request, message)
                return redirect(request.get_full_path())
    return opened.render(
        request,
        "games",
        page=page,
        rows=rows,
        rounds=rounds,
        round=shown_round,
        query=query,
        names=names,
        errors=errors_in(check_report(report)) if report.games else [],
    )


def _edited_games(
    report: Report, game_rows: Mapping[int, GameRowForm], blank_rows: list[GameRowForm]
) -> list[ReportGame]:
    games: list[ReportGame | None] = list(report.games)
    for index, row in game_rows.items():
        games[index] = row.game()
    games += [row.game() for row in blank_rows]
    return [game for game in games if game]


def _rounds_to_offer(report: Report) -> list[int | None]:
    """Returns the rounds, with one more to enter unless the report says how many there are.

    None stands for the games that have no round.
    """
    last_entered = max((game.round or 0 for game in report.games), default=0)
    last = max(last_entered, report.rounds) if report.rounds else last_entered + 1
    rounds: list[int | None] = list(range(1, min(last, MAX_ROUNDS) + 1))
    if any(game.round is None for game in report.games):
        rounds.insert(0, None)
    return rounds


def _indexes_for_player(report: Report, query: str) -> list[int]:
    """Returns the indexes of the games of those whose start number or name fits the query."""
    name_part = "" if query.isdecimal() else fold(query)
    found = {
        entrant.no
        for entrant in report.players
        if query == str(entrant.no) or (name_part and name_part in fold(entrant.name))
    }
    return [index for index, game in enumerate(report.games) if found & {game.white, game.black}]
