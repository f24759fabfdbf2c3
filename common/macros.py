"""Jinja macros, which draw the busiest parts of pages several times as fast as Django's templates.

They are the `.jinja` files among the templates. A Django template calls one with `{% macro %}`.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlencode

import jinja2
from django.conf import settings
from django.http import QueryDict
from django.template import engines
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language, trans_real
from markupsafe import Markup

from common.quick_jinja import QuickEnvironment

FILTER_LIBRARIES = ("office", "systems", "authorities", "navigation")
# Within one language, these always give the same words for the same values.
WORDING_FILTERS = ("day", "days", "system_title", "authority")
ANY_NUMBER = "918273645546372819"  # Stands for a number in an address's pattern.
_remembered = lru_cache(maxsize=4096, typed=True)


def draw_macro(file: str, name: str, *arguments: Any, **named: Any) -> SafeString:
    """Returns the HTML of one macro of a file, in the reader's language."""
    macro = getattr(_macros_of(file, get_language()), name)
    return SafeString(macro(*arguments, **named))


@cache
def _macros_of(file: str, language: str) -> Any:
    return _environment(language).get_template(file).module


@cache
def _environment(language: str) -> jinja2.Environment:
    """Returns one language's environment, whose translations need not ask who is reading."""
    environment = QuickEnvironment(
        loader=jinja2.FileSystemLoader(settings.ASSETS / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(_translators(language))
    environment.globals["url"] = address_of
    environment.globals["query_with"] = _query_with
    libraries = engines["django"].engine.template_libraries  # type: ignore[attr-defined]
    for library in FILTER_LIBRARIES:
        environment.filters.update(libraries[library].filters)
    for name in WORDING_FILTERS:
        environment.filters[name] = _remembered(environment.filters[name])
    return environment


def _translators(language: str) -> dict[str, Callable[..., Markup]]:
    """Returns `_`, `pgettext` and `ngettext`. They escape the values that they fill in."""
    catalogue = trans_real.translation(language)

    def gettext(message: str, **values: Any) -> Markup:
        return Markup(catalogue.gettext(message)) % values

    def pgettext(context: str, message: str, **values: Any) -> Markup:
        return Markup(catalogue.pgettext(context, message)) % values

    def ngettext(singular: str, plural: str, count: int, **values: Any) -> Markup:
        return Markup(catalogue.ngettext(singular, plural, count)) % values

    return {"_": _remembered(gettext), "pgettext": _remembered(pgettext), "ngettext": ngettext}


@lru_cache(maxsize=4096)
def address_of(name: str, *arguments: Any) -> str:
    """Returns a page's address, as `reverse` does. In a macro it is called `url`."""
    numbers = []
    shape = []
    for written in map(str, arguments):
        if written.isascii() and written.isdecimal():
            numbers.append(written)
            shape.append(ANY_NUMBER)
        else:
            shape.append(written)
    return _address_pattern(name, *shape).format(*numbers)


@lru_cache(maxsize=4096)
def _address_pattern(name: str, *arguments: str) -> str:
    """Returns an address with `{}` for each number, so that all players share one `reverse`."""
    return reverse(name, args=arguments).replace(ANY_NUMBER, "{}")


def _query_with(query: QueryDict, **changes: Any) -> str:
    """Returns a query string like the request's, such as for another page of the same rows."""
    return "?" + urlencode(dict(query.lists()) | changes, doseq=True)
