"""The short cuts of the busiest pages must write what the ordinary ways write."""

from datetime import date

import jinja2
import pytest
from django.template import Context, Template
from django.urls import NoReverseMatch, reverse
from django.utils import translation
from django.utils.safestring import SafeString
from markupsafe import Markup

from common.macros import address_of
from common.quick_jinja import QuickEnvironment

SOURCE = """
{% macro bold(value, end="") %}<b title="{{ value }}">{{ value }}{{ caller() }}{{ end }}</b>
{%- endmacro %}
{% for value in values %}
  {% set joined = value ~ "<" %}
  {% set block %}{{ value }}{% endset %}
  {% call bold(value, end=joined) %}{{ block }}{{ value|e }}{{ write(value) }}{% endcall %}
{% endfor %}
"""


@pytest.mark.parametrize("source", ["{{ row.missing }}", "{{ row.key }}", "{{ row['missing'] }}"])
def test_quick_jinja_fails_on_what_python_would_not_find(source):
    with pytest.raises((AttributeError, KeyError)):
        QuickEnvironment().from_string(source).render(row={"key": 1})


def test_quick_jinja_writes_what_jinja_writes():
    tag = "<i a='1' b=\"2\">&"
    values = [Markup(tag), tag, SafeString(tag), tag, [tag], 1, True, 1.0, None, "王**"]
    ordinary = jinja2.Environment(autoescape=True).from_string(SOURCE)
    quick = QuickEnvironment(autoescape=True).from_string(SOURCE)
    assert quick.render(values=values, write=repr) == ordinary.render(values=values, write=repr)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("site:player", ["0000012"]),
        ("site:player", ["１２"]),
        ("site:player", ["{0} ?#"]),
        ("site:working", [12, 3]),
        ("site:head_to_head", ["A{}", "007"]),
        ("site:certificate", ["0000012", "chess-amateur", date(2025, 3, 1)]),
    ],
)
def test_an_address_is_what_reverse_gives(name, arguments):
    assert address_of(name, *arguments) == reverse(name, args=arguments)


def test_an_address_that_does_not_exist_is_an_error():
    with pytest.raises(NoReverseMatch):
        address_of("site:event", -1)


def test_once_draws_again_for_another_value_or_language_and_sees_nothing_else():
    template = Template(
        '{% load drawing %}{% once name %}{{ name }}{{ other }} {{ _("Desk") }}{% endonce %}'
    )

    def draw(name, language):
        with translation.override(language):
            return template.render(Context({"name": name, "other": "private"}))

    assert draw("<a>", "en") == "&lt;a&gt; Desk"
    assert draw("b", "en") == "b Desk"
    assert draw("b", "zh-hans") != "b Desk"
