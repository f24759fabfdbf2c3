"""The forms for one row of the table of entrants, and one row of the table of games."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.templatetags.systems import score
from common.findings import Refusal
from desks.arbiter.editing.posted_rows import PostedRows
from desks.arbiter.forms import choice_field, text_field
from desks.arbiter.pages import mark_of
from tournaments.byes import find_total_fault, parse_bye_rounds, total_of
from tournaments.report import HALF_POINTS, ReportEntrant, ReportGame
from tournaments.validation.contradictions import MAX_PLAYERS, MAX_ROUNDS

# A result in the form is the game's outcome, with a plus sign if the game was not played.
FORFEITS = {
    "white+": _("+ : − (forfeit)"),
    "black+": _("− : + (forfeit)"),
    "none+": _("− : − (both absent)"),
    "draw+": _("Drawn, not played"),
}


class TableRowForm(forms.Form):
    """A row of a table, where the column's heading stands for each field's label."""

    def __init__(self, posted: PostedRows, prefix: str, initial: dict[str, Any]) -> None:
        super().__init__(posted.take(prefix, initial), prefix=prefix, initial=initial)
        self.mark = mark_of(initial)
        for field in self.fields.values():
            field.widget.attrs["aria-label"] = field.label


class EntrantRowForm(TableRowForm):
    name = forms.CharField(label=_("Name"), max_length=100)
    id = text_field(max_length=40, label=_("Number in the register"))
    rank = forms.IntegerField(
        label=_("Final place"), min_value=1, max_value=MAX_PLAYERS, required=False
    )
    byes = forms.FloatField(
        label=_("Byes"), min_value=0, max_value=99, step_size=0.5, required=False
    )
    bye_rounds = text_field(max_length=200, label=_("Bye rounds"))
    remove = forms.BooleanField(label=_("Remove"), required=False)

    def __init__(self, posted: PostedRows, entrant: ReportEntrant) -> None:
        initial = {
            "no": entrant.no,  # For the mark, which must tell namesakes apart.
            "name": entrant.name,
            "id": entrant.id,
            "rank": entrant.rank,
            "byes": f"{entrant.byes:g}" if entrant.byes else entrant.byes,
            "bye_rounds": entrant.bye_rounds,
        }
        super().__init__(posted, prefix=str(entrant.no), initial=initial)

    def clean_bye_rounds(self) -> str | None:
        """Returns the rounds. If only they were edited, the total follows them."""
        try:
            bye_rounds = parse_bye_rounds(self.cleaned_data["bye_rounds"] or "")
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        if "byes" not in self.cleaned_data:
            return bye_rounds
        is_total_edited = (self.cleaned_data["byes"] or 0) != float(self.initial["byes"] or 0)
        if bye_rounds != self.initial["bye_rounds"] and not is_total_edited:
            self.cleaned_data["byes"] = total_of(bye_rounds)
        fault = find_total_fault(self.cleaned_data["byes"], bye_rounds)
        if fault:
            raise forms.ValidationError(str(fault))
        return bye_rounds

    def facts(self) -> dict[str, Any]:
        """Returns the entrant's fields as edited."""
        return {field: value for field, value in self.cleaned_data.items() if field != "remove"}


class GameRowForm(TableRowForm):
    round = forms.IntegerField(label=_("Round"), min_value=1, max_value=MAX_ROUNDS, required=False)
    white = forms.IntegerField(label=_("White's start number"), required=False)
    result = choice_field({})
    black = forms.IntegerField(label=_("Black's start number"), required=False)
    unrated = forms.BooleanField(label=_("Not to be rated"), required=False)
    remove = forms.BooleanField(label=_("Remove"), required=False)

    def __init__(
        self, posted: PostedRows, *, system: str, names: Mapping[int, str], **kwargs: Any
    ) -> None:
        super().__init__(posted, **kwargs)
        self.names = names
        self.white_name = names.get(self.initial.get("white", 0), "")
        self.black_name = names.get(self.initial.get("black", 0), "")
        played_results = {
            outcome: " : ".join(score(halves, system) for halves in HALF_POINTS[outcome])
            for outcome in ("white", "draw", "black")
        }
        widget = forms.Select({"aria-label": _("Result")})
        self.fields["result"] = choice_field(played_results | FORFEITS, widget=widget)

    @staticmethod
    def initial_for(game: ReportGame, names: Mapping[int, str]) -> dict[str, Any]:
        return {
            # For the mark, since a new file may give these start numbers to others.
            "names": [names.get(game.white), names.get(game.black)],
            "round": game.round,
            "white": game.white,
            "black": game.black,
            "result": game.outcome if game.played else f"{game.outcome}+",
            "unrated": not game.rated,
        }

    def is_empty(self) -> bool:
        row = self.cleaned_data
        if row.get("remove"):
            return True
        return all(row.get(field) is None for field in ("white", "black", "result"))

    def clean(self) -> None:
        if self.errors or self.is_empty():
            return
        for side in ("white", "black"):
            if self.cleaned_data[side] not in self.names:
                self.add_error(side, _("Give the start number of an entrant."))
        if not self.cleaned_data["result"]:
            self.add_error("result", _("Choose the result."))

    def game(self) -> ReportGame | None:
        """Returns the game as edited, or None if the row is blank or is to be removed."""
        if self.is_empty():
            return None
        row = self.cleaned_data
        return ReportGame(
            round=row["round"],
            white=row["white"],
            black=row["black"],
            outcome=row["result"].removesuffix("+"),
            played=row["result"] not in FORFEITS,
            rated=not row["unrated"],
        )
