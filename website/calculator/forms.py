"""The calculator's form."""

import re
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Authority
from accounts.templatetags.systems import score
from common.spreadsheets.cells import to_half_width
from players.models import Player
from rating_engine import TITLES
from rating_engine.timeline import Timeline
from rating_engine.values import WIN
from website.calculator.what_if import WhatIf

MOST_GAMES = 40
HIGHEST_RATING = 3000
LOWEST_OPPONENT = 100  # So that `1,500` is refused, and not read as two opponents.
SCORE = re.compile(r"(?P<whole>\d{1,3})?(?:(?P<half>\.50*|\s*½)|\.0*)?", re.ASCII)


class CalculatorForm(forms.Form):
    """Asks only for what the system's rulebook uses."""

    field_order = ["rating", "score", "opponents"]

    rating = forms.IntegerField(
        label=_("Your rating"),
        help_text=_("As on the list in force. Leave it empty if you have none."),
        required=False,
        min_value=1,
        max_value=HIGHEST_RATING,
    )
    sex = forms.ChoiceField(label=_("Sex"), choices=Player.Sex, required=False)
    games = forms.IntegerField(label=_("Rated games so far"), required=False, min_value=0)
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

    def __init__(self, timeline: Timeline, data: Any) -> None:
        super().__init__(data)
        rulebook = timeline.on(timezone.localdate())
        self.timeline = timeline
        self.rulebook = rulebook
        fields: dict[str, Any] = self.fields
        fields["score"].help_text = _("A win is %(win)s and a draw is %(draw)s.") % {
            "win": score(WIN, rulebook.system),
            "draw": score(1, rulebook.system),
        }
        if rulebook.joins_two_games:
            self._ask_by_round()
        if rulebook.has_new_player_k:
            hint = _("Leave it empty if you have %(games)s or more.")
            fields["games"].help_text = hint % {"games": rulebook.new_games}
        else:
            del fields["games"]
        if not rulebook.has_title_bases:
            del fields["title"]
        if rulebook.has_standard:
            hint = _("Write 0 for an unrated opponent if you are unrated too.")
            fields["opponents"].help_text = f"{fields['opponents'].help_text} {hint}"
            levels = [(level, Authority.Level(level).label) for level in rulebook.standards]
            fields["standard"].choices = levels + [(name, name) for name in rulebook.annex]
        else:
            del fields["standard"]

    def _ask_by_round(self) -> None:
        """Rewords the form for a system that rates a round's two games as one (rules D11)."""
        opponents = self.fields["opponents"]
        opponents.label = _("Your opponent's rating in each round")
        opponents.help_text = _(
            "One for each round, even if it had two games, with spaces or commas between. Leave "
            "out byes and forfeits."
        )
        self.fields["score"].label = _("Your score by rounds")
        self.fields["score"].help_text = _(
            "A round is one game, won by whoever scored more in it. A round won is %(win)s, and a "
            "level one is %(draw)s."
        ) % {"win": score(WIN, self.rulebook.system), "draw": score(1, self.rulebook.system)}
        self.fields["games"].label = _("Rated rounds so far")

    def clean_opponents(self) -> list[int]:
        words = re.findall(r"[^\s,;、/]+", to_half_width(self.cleaned_data["opponents"]))
        for word in words:
            if not _is_opponent_rating(word):
                message = _("“%(word)s” is not a rating.")
                raise forms.ValidationError(message, params={"word": word[:20]})
        if not 0 < len(words) <= MOST_GAMES:
            message = _("Give from 1 to %(most)s ratings.")
            raise forms.ValidationError(message, params={"most": MOST_GAMES})
        return [int(word) for word in words]

    def clean_score(self) -> int:
        """Returns the score in halves, as the engine counts."""
        typed = to_half_width(self.cleaned_data["score"]).replace("。", ".").replace(",", ".")
        match = SCORE.fullmatch(typed)
        if match and typed != ".":
            half_points = 2 * int(match["whole"] or 0) + bool(match["half"])
            halves, left_over = divmod(half_points, self.rulebook.points_for_win)
            if not left_over:
                return halves
        raise forms.ValidationError(_("That is not a possible score."))

    def clean(self) -> None:
        data = self.cleaned_data
        opponents = data.get("opponents", [])
        rating = data.get("rating")
        top_score = WIN * len(opponents)
        if opponents and data.get("score", 0) > top_score:
            most = score(top_score, self.rulebook.system)
            self.add_error("score", _("These games can give at most %(most)s.") % {"most": most})
        female = data.get("sex") == Player.Sex.FEMALE
        if rating and not self.rulebook.can_list(rating, female, timezone.localdate()):
            self.add_error("rating", _("No list of this system can hold that rating."))
        unrated_opponents_count = self.rulebook.has_standard and not rating
        if 0 in opponents and not unrated_opponents_count:
            message = _(
                "Give an unrated opponent's base rating if the system has one, or else leave that "
                "game out."
            )
            self.add_error("opponents", message)

    def question(self) -> WhatIf:
        data = self.cleaned_data
        standard = data.get("standard") or next(iter(self.rulebook.standards), "")
        return WhatIf(
            timeline=self.timeline,
            rating=data["rating"],
            opponents=[rating or None for rating in data["opponents"]],
            games_behind=self.rulebook.new_games if data.get("games") is None else data["games"],
            female=data["sex"] == Player.Sex.FEMALE,
            title=data.get("title", ""),
            level=standard,
            annex=standard,
        )


def _is_opponent_rating(word: str) -> bool:
    if not (word.isascii() and word.isdigit()):
        return False
    return word == "0" or LOWEST_OPPONENT <= int(word) <= HIGHEST_RATING
