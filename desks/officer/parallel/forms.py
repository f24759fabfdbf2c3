"""The form that uploads a list to compare."""

from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from common.spreadsheets.encodings import encoding_field
from common.templatetags.office import day
from ratings.replay.loaded_history import dates_through_today
from ratings.systems import Calendar


class TheirListForm(forms.Form):
    list_date = forms.TypedChoiceField(label=_("The date of your list"), coerce=date.fromisoformat)
    file = forms.FileField(
        label=_("File"),
        help_text=_("Excel or CSV, laid out like an opening list: a number and a rating in a row."),
    )
    encoding = encoding_field()

    def __init__(self, calendar: Calendar, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        opening_date = calendar.opening.date if calendar.opening else None
        self.dates = [each for each in dates_through_today(calendar) if each != opening_date]
        choices = [(each.isoformat(), day(each)) for each in reversed(self.dates)]
        self.fields["list_date"].choices = [("", ""), *choices]  # type: ignore[attr-defined]
