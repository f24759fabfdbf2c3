"""The list of a refused form's errors, which stands at the top of the page."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django import forms, template

register = template.Library()


class SummaryLine(NamedTuple):
    message: str
    label: str = ""
    field_id: str = ""  # Blank for an error that belongs to no visible field.


@register.inclusion_tag("partials/error_summary.html")
def error_summary(*sources: Any) -> dict[str, list[SummaryLine]]:
    """Lists the errors of forms, each linked to its field. A source is a form or a table's rows."""
    return {"lines": [line for form in _forms_in(sources) for line in _lines_of(form)]}


def _forms_in(sources: Iterable[Any]) -> Iterator[forms.BaseForm]:
    for source in sources:
        if isinstance(source, forms.BaseForm):
            yield source
        elif isinstance(source, dict):
            yield from _forms_in(source.values())
        elif isinstance(source, list):
            yield from _forms_in(source)


def _lines_of(form: forms.BaseForm) -> Iterator[SummaryLine]:
    if not form.errors:
        return
    for message in form.non_field_errors():
        yield SummaryLine(str(message))
    for field in form:
        for message in field.errors:
            if field.is_hidden:
                yield SummaryLine(str(message))
            else:
                yield SummaryLine(str(message), label=str(field.label), field_id=field.auto_id)
