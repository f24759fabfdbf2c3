"""Entering and mending a draft's games on screen: those of one round, or of one player, a page at a time."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.access import desk_page
from accounts.actors import Actor
from accounts.templatetags.systems import score
from common.findings import errors_in
from desks.arbiter.editing.players import RowForm
from desks.arbiter.forms import choice
from desks.arbiter.pages import open_event
from desks.refusals import refusal_as_message
from players.names import fold
from tournaments.report import HALVES, Report, ReportGame
from tournaments.submissions.drafts import edit_draft
from tournaments.validation.contradictions import MAX_ROUNDS, check_report

ROWS_A_PAGE = 50
FEWEST_BLANK_ROWS, MOST_BLANK_ROWS = 2, 25
FORFEITS = {
    "white+": _("+ : − (forfeit)"),
    "black+": _("− : + (forfeit)"),
    "none+": _("− : − (both absent)"),
    "draw+": _("Drawn, not played"),
}


class GameForm(RowForm):
    round = forms.IntegerField(label=_("Round"), min_value=1, max_value=MAX_ROUNDS, required=False)
    white = forms.IntegerField(label=_("White's start number"), required=False)
    result = choice({})
    black = forms.IntegerField(label=_("Black's start number"), required=False)
    unrated = forms.BooleanField(label=_("Not to be rated"), required=False)
    remove = forms.BooleanField(label=_("Remove"), required=False)

    def __init__(
        self,
        data: Any,
        prefix: str,
        initial: dict[str, Any],
        report: Report,
        names: Mapping[int, str],
    ) -> None:
        super().__init__(data, prefix=prefix, initial=initial)
        self.names = names
        self.white_name, self.black_name = (
            names.get(initial.get(side, 0), "") for side in ("white", "black")
        )
        played = {
            outcome: " : ".join(score(halves, report.system or "") for halves in HALVES[outcome])
            for outcome in ("white", "draw", "black")
        }
        self.fields["result"] = choice(
            played | FORFEITS, widget=forms.Select({"aria-label": _("Result")})
        )

    def is_empty(self) -> bool:
        row = self.cleaned_data
        return bool(row.get("remove")) or all(
            row.get(cell) is None for cell in ("white", "black", "result")
        )

    def clean(self) -> None:
        if self.errors or self.is_empty():
            return
        for side in ("white", "black"):
            if self.cleaned_data[side] not in self.names:
                self.add_error(side, _("Give the start number of an entrant."))
        if not self.cleaned_data["result"]:
            self.add_error("result", _("Choose the result."))

    def game(self) -> ReportGame | None:
        row = self.cleaned_data
        if self.is_empty():
            return None
        outcome, played = row["result"].rstrip("+"), row["result"] not in FORFEITS
        pairing = {cell: row[cell] for cell in ("round", "white", "black")}
        return ReportGame(**pairing, outcome=outcome, played=played, rated=not row["unrated"])


def _cells(game: ReportGame) -> dict[str, Any]:
    result = game.outcome if game.played else f"{game.outcome}+"
    return {
        "round": game.round,
        "white": game.white,
        "black": game.black,
        "result": result,
        "unrated": not game.rated,
    }


@desk_page
def games(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    opened = open_event(actor, pk)
    if opened.draft is None:
        return redirect("arbiter:event", pk)
    report, sought = opened.draft.report, request.GET.get("player", "").strip()
    names = {entrant.no: entrant.name for entrant in report.players}
    rounds = _rounds(report)
    round_ = (
        None
        if sought
        else next((each for each in rounds if str(each) == request.GET.get("round")), rounds[0])
    )
    positions = _games_of(report, sought) if sought else _games_in(report, round_)
    page = Paginator(positions, ROWS_A_PAGE).get_page(request.GET.get("page"))
    data = request.POST if request.POST.get("stamp") == opened.stamp else None
    rows = {at: GameForm(data, str(at), _cells(report.games[at]), report, names) for at in page}
    unpaired = len(names) // 2 - len(positions) if round_ else 0
    blank_rows = 0 if page.has_next() else min(max(unpaired, FEWEST_BLANK_ROWS), MOST_BLANK_ROWS)
    blanks = [
        GameForm(data, f"new{index}", {"round": round_}, report, names)
        for index in range(blank_rows)
    ]
    if request.method == "POST":
        with refusal_as_message(request):
            draft = opened.as_seen(request)
            if all(row.is_valid() for row in [*rows.values(), *blanks]):
                mended = [
                    rows[at].game() if at in rows else game for at, game in enumerate(report.games)
                ]
                edit_draft(
                    actor,
                    draft,
                    games=[game for game in mended + [row.game() for row in blanks] if game],
                )
                messages.success(
                    request, _("Saved. If the standings have changed, mend the final places too.")
                )
                return redirect(request.get_full_path())
    errors = errors_in(check_report(report)) if report.games else []
    context = {
        "rounds": rounds,
        "round": round_,
        "sought": sought,
        "names": names,
        "errors": errors,
    }
    return opened.render(request, "games", page=page, rows=[*rows.values(), *blanks], **context)


def _rounds(report: Report) -> list[int | None]:
    """With one more to enter, unless the report says how many there are. None holds the games without a round."""
    last = max((game.round or 0 for game in report.games), default=0)
    numbered = range(1, min(max(last, report.rounds or last + 1), MAX_ROUNDS) + 1)
    return [None, *numbered] if any(game.round is None for game in report.games) else [*numbered]


def _games_in(report: Report, round_: int | None) -> list[int]:
    return [at for at, game in enumerate(report.games) if game.round == round_]


def _games_of(report: Report, sought: str) -> list[int]:
    part = "" if sought.isdecimal() else fold(sought)
    found = {
        each.no
        for each in report.players
        if sought == str(each.no) or (part and part in fold(each.name))
    }
    return [
        at for at, game in enumerate(report.games) if game.white in found or game.black in found
    ]
