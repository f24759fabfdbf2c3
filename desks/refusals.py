"""Where a page shows that an action was refused. Each of these ends its block, and the page goes on after it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from common.findings import Refusal

MOST_FINDINGS = 10


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        messages.error(
            request, "\n".join(map(str, [refusal.message, *refusal.findings[:MOST_FINDINGS]]))
        )


@contextmanager
def refusal_shown_on(form: forms.Form, field: str | None = None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, str(refusal))
