"""Showing that an action was refused. A refusal ends the `with` block, and the view goes on."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from common.findings import Refusal

MOST_FINDINGS = 10


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """Shows a refusal and its first findings as an error message."""
    try:
        yield
    except Refusal as refusal:
        lines = [refusal.message, *refusal.findings[:MOST_FINDINGS]]
        messages.error(request, "\n".join(str(line) for line in lines))


@contextmanager
def refusal_shown_on(form: forms.Form, field: str | None = None) -> Iterator[None]:
    """Shows a refusal as an error of the form, or of one of its fields."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, str(refusal))
