"""What the forms of every desk share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils.translation import gettext

from accounts.actors import Actor
from common.findings import Refusal
from rating_engine import RULEBOOKS
from tournaments.access import systems_of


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


def date_field(label: Any, **options: Any) -> forms.DateField:
    """Returns a date field that uses the browser's date picker."""
    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, **options)


def system_choices(actor: Actor) -> list[tuple[str, str]]:
    """Returns the rating systems that the actor works in, as a field's choices."""
    return [(system, gettext(RULEBOOKS[system].title)) for system in systems_of(actor)]
