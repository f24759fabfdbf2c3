"""Form fields that read a value as a file's cell is read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms

from common.findings import Refusal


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
