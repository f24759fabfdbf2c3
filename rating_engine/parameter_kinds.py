"""The three kinds of parameter: a figure, a set of months, and a reading."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import ClassVar

from rating_engine.wording import gettext_noop as _

ParameterValue = int | str | tuple[int, ...] | None

NONE = "none"
HIGHEST_RATING = 3000
# Unicode's own folding would also read 2² as 22.
HALF_WIDTH = dict(zip(range(ord("！"), ord("～") + 1), range(ord("!"), ord("~") + 1), strict=True))


class ParameterError(ValueError):
    """Refuses a value. The template is translated and filled in when it is shown."""

    def __init__(self, name: str, template: str, values: Mapping[str, str]) -> None:
        super().__init__(template % values)
        self.name = name  # The parameter at fault.
        self.template = template
        self.values = values


def plain_text(text: str) -> str:
    """Returns typed text in lower case, with full-width letters, digits and commas as ASCII."""
    return text.translate(HALF_WIDTH).casefold().strip()


@dataclass(frozen=True, eq=False)
class Kind(ABC):
    label: str  # To be translated.
    article: str  # Or the rule, such as G5, where the regulation is silent.

    is_reading: ClassVar[bool] = False

    @abstractmethod
    def parse(self, text: str) -> ParameterValue:
        """Returns the value of some `plain_text`, or raises `ValueError`."""

    @abstractmethod
    def refusal(self, name: str, text: str) -> ParameterError:
        """Returns the error that says what this parameter takes."""

    def show(self, value: ParameterValue) -> str:
        return str(value)


@dataclass(frozen=True, eq=False)
class Figure(Kind):
    """A whole number within limits, which by default are those of a rating."""

    lowest: int = 1
    highest: int = HIGHEST_RATING
    may_be_none: bool = False

    def parse(self, text: str) -> int | None:
        if self.may_be_none and text in (NONE, "无"):
            return None
        if not re.fullmatch(r"[0-9]+", text) or not self.lowest <= int(text) <= self.highest:
            raise ValueError(text)
        return int(text)

    def refusal(self, name: str, text: str) -> ParameterError:
        template = _("%(name)s must be a whole number from %(low)s to %(high)s, not “%(text)s”.")
        if self.may_be_none:
            template = _(
                "%(name)s must be none, or a whole number from %(low)s to %(high)s, not “%(text)s”."
            )
        return ParameterError(name, template, self._quoted(name, text))

    def show(self, value: ParameterValue) -> str:
        return NONE if value is None else str(value)

    def _quoted(self, name: str, text: str) -> dict[str, str]:
        low = self.show(self.lowest)
        return {"name": name, "text": text, "low": low, "high": self.show(self.highest)}


class Hundredths(Figure):
    """A figure that is typed with up to two decimal places. It and its limits are in hundredths."""

    def parse(self, text: str) -> int | None:
        number = text.replace("。", ".")
        if not re.fullmatch(r"[0-9]+(\.[0-9]{1,2})?", number):
            raise ValueError(text)
        return super().parse(str(int(Decimal(number) * 100)))

    def refusal(self, name: str, text: str) -> ParameterError:
        template = _(
            "%(name)s must be a number from %(low)s to %(high)s with at most two decimal places, "
            "not “%(text)s”."
        )
        return ParameterError(name, template, self._quoted(name, text))

    def show(self, value: ParameterValue) -> str:
        return str(Decimal(value) / 100 if isinstance(value, int) else value)


class Months(Kind):
    """Some months of the year, in order."""

    def parse(self, text: str) -> tuple[int, ...]:
        parts = re.split(r"[\s,、;]+", text.strip(",、; "))
        if not all(re.fullmatch(r"0?[1-9]|1[0-2]", part) for part in parts):
            raise ValueError(text)
        months = sorted(int(part) for part in parts)
        if len(set(months)) < len(months):
            raise ValueError(text)
        return tuple(months)

    def refusal(self, name: str, text: str) -> ParameterError:
        template = _(
            "%(name)s must be different months from 1 to 12, such as 1,4,7,10, not “%(text)s”."
        )
        return ParameterError(name, template, {"name": name, "text": text})

    def show(self, value: ParameterValue) -> str:
        if isinstance(value, tuple | list):
            return ",".join(str(month) for month in value)
        return str(value)


@dataclass(frozen=True, eq=False)
class Choice(Kind):
    """A reading: one of the ways to read the regulation (V4)."""

    choices: Mapping[str, str]  # Each value, with its words to be translated.

    is_reading: ClassVar[bool] = True

    def parse(self, text: str) -> str:
        if text not in self.choices:
            raise ValueError(text)
        return text

    def refusal(self, name: str, text: str) -> ParameterError:
        template = _("%(name)s must be one of %(choices)s, not “%(text)s”.")
        values = {"name": name, "text": text, "choices": ", ".join(self.choices)}
        return ParameterError(name, template, values)
