"""The calculator's form and page."""

import re
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Authority
from accounts.templatetags.systems import score
from common.spreadsheets.cells import narrow
from players.models import Player
from rating_engine import RULEBOOKS, TITLES
from rating_engine.cards import NEW_PLAYER_GAMES
from rating_engine.rulebook import Rulebook
from rating_engine.values import Entrant
from ratings.explanations import explain_result
from website.caching import public_page
from website.calculator.what_if import Question, answer

MOST_GAMES = 40
HIGHEST_RATING = 3000
PLAUSIBLE_RATINGS = range(
    100, HIGHEST_RATING + 1
)  # So that `1,500` is refused, and not read as two opponents.
SCORE = re.compile(r"(?P<whole>\d{1,3})?(?:(?P<half>\.50*|\s*½)|\.0*)?", re.ASCII)


class CalculatorForm(forms.Form):
    """It asks only what the system's rulebook makes use of."""

    field_order = ["rating", "score", "opponents"]

    rating = forms.IntegerField(
        label=_("Your rating"),
        help_text=_("As on the list in force. Leave it empty if you have none."),
        required=False,
        min_value=1,
        max_value=HIGHEST_RATING,
    )
    sex = forms.ChoiceField(label=_("Sex"), choices=Player.Sex, required=False)
    games = forms.IntegerField(
        label=_("Rated games so far"),
        help_text=_("Leave it empty if you have 30 or more."),
        required=False,
        min_value=0,
    )
    title = forms.ChoiceField(
        label=_("Title"),
        help_text=_("It sets the base rating of a newcomer."),
        choices=[("", "–"), *((title, title) for title in TITLES)],
        required=False,
    )
    standard = forms.ChoiceField(
        label=_("Event"), help_text=_("It sets the standard for a first rating."), required=False
    )
    opponents = forms.CharField(
        label=_("Your opponents' ratings"),
        help_text=_(
            "One for each game played, with spaces or commas between. Leave out byes and forfeits."
        ),
        max_length=500,
        widget=forms.Textarea({"rows": 2}),
    )
    score = forms.CharField(
        label=_("Your score"), max_length=10, widget=forms.TextInput({"inputmode": "decimal"})
    )

    def __init__(self, rulebook: Rulebook, data: Any) -> None:
        super().__init__(data)
        self.rulebook = rulebook
        self.fields["score"].help_text = _("A win is %(win)s and a draw is %(draw)s.") % {
            "win": score(2, rulebook.system),
            "draw": score(1, rulebook.system),
        }
        if "first-30" not in rulebook.articles:
            del self.fields["games"]
        if rulebook.seat(Entrant(1, 1, title=TITLES[0]), None) == rulebook.seat(
            Entrant(1, 1), None
        ):
            del self.fields["title"]
        if rulebook.ceilings:
            hint = _("Write 0 for an unrated opponent if you are unrated too.")
            self.fields["opponents"].help_text = f"{self.fields['opponents'].help_text} {hint}"
            levels = [(level, Authority.Level(level).label) for level in rulebook.ceilings]
            self.fields["standard"].choices = [*levels, *((name, name) for name in rulebook.annex)]  # type: ignore[attr-defined]
        else:
            del self.fields["standard"]

    def clean_opponents(self) -> list[int]:
        words = re.findall(r"[^\s,;、/]+", narrow(self.cleaned_data["opponents"]))
        for word in words:
            if not (
                word.isascii()
                and word.isdigit()
                and (word == "0" or int(word) in PLAUSIBLE_RATINGS)
            ):
                raise forms.ValidationError(
                    _("“%(word)s” is not a rating."), params={"word": word[:20]}
                )
        if not 0 < len(words) <= MOST_GAMES:
            raise forms.ValidationError(
                _("Give from 1 to %(most)s ratings."), params={"most": MOST_GAMES}
            )
        return list(map(int, words))

    def clean_score(self) -> int:
        """In halves, as the engine counts."""
        typed = narrow(self.cleaned_data["score"]).replace("。", ".").replace(",", ".")
        if found := SCORE.fullmatch(typed):
            halves, odd = divmod(
                2 * int(found["whole"] or 0) + bool(found["half"]), self.rulebook.points_for_win
            )
            if not odd and typed != ".":
                return halves
        raise forms.ValidationError(_("That is not a possible score."))

    def clean(self) -> None:
        data = self.cleaned_data
        opponents, rating, today = (
            data.get("opponents", []),
            data.get("rating"),
            timezone.localdate(),
        )
        if opponents and data.get("score", 0) > 2 * len(opponents):
            most = score(2 * len(opponents), self.rulebook.system)
            self.add_error("score", _("These games can give at most %(most)s.") % {"most": most})
        if rating and not self.rulebook.can_list(rating, data.get("sex") == "F", today):
            self.add_error("rating", _("No list of this system can hold that rating."))
        if 0 in opponents and (rating or not self.rulebook.ceilings):
            self.add_error(
                "opponents",
                _(
                    "Give an unrated opponent's base rating if the system has one, or else leave that game out."
                ),
            )

    def question(self) -> Question:
        data = self.cleaned_data
        standard = data.get("standard") or next(iter(self.rulebook.ceilings), "")
        return Question(
            self.rulebook,
            data["rating"],
            [rating or None for rating in data["opponents"]],
            female=data["sex"] == "F",
            games_behind=NEW_PLAYER_GAMES if data.get("games") is None else data["games"],
            title=data.get("title", ""),
            level=standard,
            annex=standard,
        )


@public_page
def calculator(request: HttpRequest) -> HttpResponse:
    """A link from a player's page fills in the figures that are known, without asking for an answer yet."""
    rulebook = RULEBOOKS.get(request.GET.get("system") or next(iter(RULEBOOKS)))
    if rulebook is None:
        raise Http404
    form = CalculatorForm(rulebook, request.GET if "score" in request.GET else None)
    form.initial = request.GET.dict()
    context: dict[str, Any] = {"form": form, "rulebook": rulebook, "systems": RULEBOOKS}
    if form.is_valid():
        question, today = form.question(), timezone.localdate()
        ladder = [
            answer(question, halves, today) for halves in range(2 * len(question.opponents) + 1)
        ]
        asked = ladder[form.cleaned_data["score"]]
        working = explain_result(rulebook.system, asked.outcomes[-1].result, {})._replace(
            games=(), left_out=()
        )
        is_first = ladder[-1].outcomes[0].result.change is None
        context |= {
            "answer": asked,
            "ladder": ladder[::-1],
            "working": working,
            "is_first": is_first,
        }
    return render(request, "site/calculator.html", context)
