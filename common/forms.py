"""Form fields that read a value as a file's cell is read, and a filter by dates."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from common.findings import Refusal, text


@contextmanager
def refusal_as_invalid() -> Iterator[None]:
    """Turns a refusal into a validation error, while a field or a form is cleaned."""
    try:
        yield
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from refusal


class ParsedField(forms.CharField):
    """A text field that `parse` reads as it would a file's cell. No value cleans to `blank`."""

    def __init__(
        self, label: Any, parse: Callable[[str], Any], blank: object = "", **options: Any
    ) -> None:
        options.setdefault("required", False)
        super().__init__(label=label, **options)
        self.parse = parse
        self.blank = blank

    def clean(self, value: Any) -> Any:
        typed = super().clean(value)
        if not typed:
            return self.blank
        with refusal_as_invalid():
            return self.parse(typed) or self.blank


def require_dates_in_order(since: date | None, until: date | None) -> None:
    if since and until and until < since:
        raise Refusal(text("The last day cannot be before the first."))


class DateRangeForm(forms.Form):
    """The base of a filter that has a first and a last day. Either may be left empty."""

    since = forms.DateField(
        label=_("From this day"), required=False, widget=forms.DateInput({"type": "date"})
    )
    until = forms.DateField(
        label=_("To this day"), required=False, widget=forms.DateInput({"type": "date"})
    )

    def clean(self) -> None:
        with refusal_as_invalid():
            require_dates_in_order(self.cleaned_data.get("since"), self.cleaned_data.get("until"))
