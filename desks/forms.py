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
    """For cleaning a field."""
    try:
        yield
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from refusal


class Typed(forms.CharField):
    """Read as a file's cell is."""

    def __init__(
        self, label: Any, parse: Callable[[str], Any], blank: object = "", **options: Any
    ) -> None:
        options.setdefault("required", False)
        super().__init__(label=label, **options)
        self.parse, self.blank = parse, blank

    def clean(self, value: Any) -> Any:
        typed = super().clean(value)
        with refusal_as_invalid():
            return (self.parse(typed) if typed else None) or self.blank


def date_field(label: Any, **options: Any) -> forms.DateField:
    return forms.DateField(
        label=label, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **options
    )


def system_choices(actor: Actor) -> list[tuple[str, str]]:
    return [(system, gettext(RULEBOOKS[system].title)) for system in systems_of(actor)]
