"""The forms that ask for an adjustment: of one player, or of everyone in a file."""

from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.jobs.sealing import seal
from common.spreadsheets.cells import to_half_width
from common.spreadsheets.encodings import encoding_field
from common.spreadsheets.reading import MAX_FILE_BYTES
from common.templatetags.office import day
from desks.officer.adjustments.reading import AdjustmentUpload
from desks.officer.corrections.forms import ReasonForm
from players.facts.cells import HIGHEST_RATING
from publication.corrections.adjustment_files import (
    REMOVE,
    UNDO,
)
from publication.corrections.adjustments import adjustable_dates
from publication.corrections.requests import Adjust
from ratings.systems import Calendar

SET = "set"


class AdjustmentForm(ReasonForm):
    list_date = forms.TypedChoiceField(label=_("List"), coerce=date.fromisoformat)

    def __init__(self, calendar: Calendar, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.system = calendar.system
        choices = [("", "")]
        for list_date in reversed(adjustable_dates(calendar)):
            label = day(list_date)
            if not calendar.is_issued(list_date):
                label = _("%(date)s (not issued yet)") % {"date": label}
            choices.append((list_date.isoformat(), label))
        self.fields["list_date"].choices = choices  # type: ignore[attr-defined]


class PlayerAdjustmentForm(AdjustmentForm):
    player = forms.CharField(label=_("Player's number"), max_length=40)
    decision = forms.ChoiceField(
        label=_("Decision"),
        choices={
            SET: _("Set the rating"),
            REMOVE: _("Remove the rating"),
            UNDO: _("Take the adjustment back"),
        },
    )
    rating = forms.IntegerField(
        label=_("Rating"), min_value=1, max_value=HIGHEST_RATING, required=False
    )

    def clean(self) -> None:
        sets_rating = self.cleaned_data.get("decision") == SET
        has_rating = self.cleaned_data.get("rating") is not None
        if sets_rating and not has_rating and "rating" not in self.errors:
            self.add_error("rating", _("Give the new rating."))
        elif has_rating and not sets_rating:
            self.add_error("rating", _("Leave the rating blank, or choose to set it."))

    def build_correction(self) -> Adjust:
        answers = self.cleaned_data
        number = to_half_width(answers["player"])
        if answers["decision"] == REMOVE:
            return Adjust(self.system, answers["list_date"], removed=[number])
        if answers["decision"] == UNDO:
            return Adjust(self.system, answers["list_date"], taken_back=[number])
        return Adjust(self.system, answers["list_date"], ratings={number: answers["rating"]})


class FileAdjustmentForm(AdjustmentForm):
    file = forms.FileField(
        label=_("File"),
        help_text=_(
            "Excel or CSV, with the columns id and rating. In place of a rating, a row may say "
            "“remove” or “undo”."
        ),
    )
    encoding = encoding_field()

    def upload(self) -> AdjustmentUpload:
        answers = self.cleaned_data
        return AdjustmentUpload(
            list_date=answers["list_date"],
            file=seal(answers["file"].read(MAX_FILE_BYTES + 1)),
            encoding=answers["encoding"] or None,
            reason=answers["reason"],
        )
