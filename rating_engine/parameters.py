"""How a rulebook declares its figures and readings (V1), and how their values are read and shown.

Forms, commands, pages and the API know a parameter only by its `Declaration`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple, Self, get_args, get_type_hints

import msgspec

from rating_engine.parameter_kinds import (
    Kind,
    ParameterError,
    ParameterValue,
    plain_text,
)
from rating_engine.wording import gettext_noop as _


class Declaration(NamedTuple):
    """One parameter of one system."""

    name: str
    kind: Kind  # A `Figure`, `Months` or `Choice`, with its label, article and limits.
    default: ParameterValue

    def parse(self, text: str) -> ParameterValue:
        """Returns the value that a user typed, or raises `ParameterError`."""
        try:
            return self.kind.parse(plain_text(text))
        except ValueError:
            raise self.kind.refusal(self.name, text.strip()) from None

    def show(self, value: ParameterValue) -> str:
        """Returns a value as it is typed, which is also the form to store it in."""
        return self.kind.show(value)


class Parameters(msgspec.Struct, frozen=True, kw_only=True):
    """A regulation's figures and readings, each annotated with its `Kind`.

    A rulebook's calculation, checks and sentences take every figure from here.
    """

    list_months: tuple[int, ...]

    def amended(self, values: Mapping[str, Any]) -> Self:
        """Returns a copy with these values. Refuses unknown, impossible or contradictory ones."""
        checked = {}
        for name, value in values.items():
            declared = declaration(type(self), name)
            checked[name] = declared.parse(declared.show(value))
        amended = msgspec.structs.replace(self, **checked)
        for lower, higher in amended.in_order():
            amended._check_order(lower, higher)
        return amended

    def in_order(self) -> Iterator[tuple[str, str]]:
        """Names the pairs of figures that contradict each other if the first is the greater."""
        yield from ()

    def shown(self) -> dict[str, str]:
        """Returns every value as it is typed, by name."""
        declared = declarations(type(self))
        return {name: each.show(getattr(self, name)) for name, each in declared.items()}

    def _check_order(self, lower: str, higher: str) -> None:
        if getattr(self, lower) > getattr(self, higher):
            shown = self.shown()
            template = _("%(lower)s (%(low)s) cannot be more than %(higher)s (%(high)s).")
            values = {"lower": lower, "low": shown[lower], "higher": higher, "high": shown[higher]}
            raise ParameterError(lower, template, values)


@cache
def declarations(parameters: type[Parameters]) -> Mapping[str, Declaration]:
    """Returns a system's parameters by name: its figures by article, and then its readings."""
    hints = get_type_hints(parameters, include_extras=True)
    declared = [
        Declaration(field.name, get_args(hints[field.name])[-1], field.default)
        for field in msgspec.structs.fields(parameters)
    ]
    declared.sort(key=_place_in_regulation)
    return {each.name: each for each in declared}


def _place_in_regulation(declared: Declaration) -> tuple[bool, bool, list[int]]:
    article = declared.kind.article
    numbers = [int(number) for number in re.findall(r"\d+", article)]
    return declared.kind.is_reading, article[:1].isalpha(), numbers


def declaration(parameters: type[Parameters], name: str) -> Declaration:
    """Returns one parameter. Refuses a name that the system lacks."""
    declared = declarations(parameters)
    if name in declared:
        return declared[name]
    likely = get_close_matches(name, declared, cutoff=0.7) or declared
    template = _("This system has no parameter named “%(name)s”. It has: %(names)s.")
    raise ParameterError(name, template, {"name": name, "names": ", ".join(likely)})


def parse_settings(
    parameters: type[Parameters], settings: Iterable[str]
) -> dict[str, ParameterValue]:
    """Reads settings such as `k=20`. `Parameters.amended` then checks them against the rest."""
    values: dict[str, ParameterValue] = {}
    for setting in settings:
        typed_name, equals, text = setting.replace("＝", "=").partition("=")
        name = plain_text(typed_name).replace("-", "_")
        if not equals or not name:
            template = _("Write “%(setting)s” as NAME=VALUE, such as k=20.")
            raise ParameterError(name, template, {"setting": setting})
        value = declaration(parameters, name).parse(text)
        if values.setdefault(name, value) != value:
            template = _("%(name)s is given two different values.")
            raise ParameterError(name, template, {"name": name})
    return values
