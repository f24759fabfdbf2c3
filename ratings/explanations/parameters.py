"""A system's parameters in words, drawn from their declaration, and the days they change."""

from datetime import date
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext

from rating_engine.parameter_kinds import Choice, Figure, ParameterValue
from rating_engine.parameters import Declaration
from rating_engine.rulebook import Rulebook
from rating_engine.timeline import Timeline


class ParameterLine(NamedTuple):
    """One parameter, with its value under one rulebook."""

    declared: Declaration
    value: ParameterValue

    @property
    def name(self) -> str:
        return self.declared.name

    @property
    def label(self) -> str:
        return gettext(self.declared.kind.label)

    @property
    def source(self) -> str:
        """The regulation's article, or the office's rule where the regulation is silent."""
        article = self.declared.kind.article
        if article[:1].isalpha():
            return gettext("rule %(rule)s") % {"rule": article}
        return gettext("article %(article)s") % {"article": article}

    @property
    def typed(self) -> str:
        return self.declared.show(self.value)

    @property
    def words(self) -> str:
        kind = self.declared.kind
        if isinstance(kind, Choice):
            return gettext(kind.choices[self.typed])
        return gettext("No limit") if self.value is None else self.typed

    @property
    def default(self) -> "ParameterLine":
        return ParameterLine(self.declared, self.declared.default)

    @property
    def is_amended(self) -> bool:
        return self.value != self.declared.default

    @property
    def limits(self) -> str:
        """What a figure may be. The other kinds have no limits."""
        kind = self.declared.kind
        if not isinstance(kind, Figure):
            return ""
        span = f"{kind.show(kind.lowest)}–{kind.show(kind.highest)}"
        return gettext("%(span)s, or none") % {"span": span} if kind.may_be_none else span


class ValueChange(NamedTuple):
    before: ParameterLine | None  # None if a new version of the rulebook brings the parameter.
    after: ParameterLine


class RulesChange(NamedTuple):
    start: date
    values: list[ValueChange]


def parameter_lines(rulebook: Rulebook) -> dict[str, ParameterLine]:
    """Returns a rulebook's parameters by name: its figures, and then its readings."""
    return {
        name: ParameterLine(declared, getattr(rulebook.parameters, name))
        for name, declared in rulebook.declarations.items()
    }


def rules_changes(timeline: Timeline) -> list[RulesChange]:
    """Returns each day on which the rules change, oldest first. Superseded values are not there."""
    changes = []
    for earlier, later in pairwise(timeline.spans()):
        before = parameter_lines(earlier.rulebook)
        values = [
            ValueChange(before.get(name), line)
            for name, line in parameter_lines(later.rulebook).items()
            if name not in before or before[name].value != line.value
        ]
        changes.append(RulesChange(later.first, values))
    return changes
