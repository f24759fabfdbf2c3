"""A Jinja environment that writes the same HTML, with less work for each value and each call."""

import operator
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import jinja2
from markupsafe import Markup, escape

_escape_text = lru_cache(maxsize=4096)(escape)


def _escape_value(value: object) -> str:
    """Escapes as MarkupSafe does, which would make a new `Markup` of every value."""
    if type(value) is Markup:
        return value
    if type(value) is int:
        return str(value)
    if type(value) is str:
        return _escape_text(value)
    return escape(value)


class QuickTemplate(jinja2.Template):
    """Writes each `{{ value }}` with `_escape_value`."""

    @classmethod
    def from_code(cls, *arguments: Any, **named: Any) -> jinja2.Template:
        template = super().from_code(*arguments, **named)
        template.root_render_func.__globals__["escape"] = _escape_value
        return template


class PlainCalls(jinja2.runtime.Context):
    """Calls functions directly. Jinja would ask each if it wants the context, and ours do not."""

    def call(
        self,
        function: Callable[..., Any],
        /,
        *arguments: Any,
        _loop_vars: object = None,
        _block_vars: object = None,
        **named: Any,
    ) -> Any:
        return function(*arguments, **named)


class QuickEnvironment(jinja2.Environment):
    template_class = QuickTemplate
    context_class = PlainCalls
    # As in Python: Jinja would try the other kind of look-up when one fails.
    getattr = staticmethod(getattr)  # type: ignore[assignment]
    getitem = staticmethod(operator.getitem)  # type: ignore[assignment]
