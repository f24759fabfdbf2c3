"""What the office says about its input: findings (rules G13) and refusals."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, get_args

import msgspec
from django.utils.translation import gettext

Severity = Literal["error", "breach", "note"]


class Text(msgspec.Struct, frozen=True):
    """A sentence that can be stored, and is translated only when it is shown."""

    template: str
    values: "dict[str, str | int | Text]" = {}

    def __str__(self) -> str:
        return gettext(self.template) % self.values if self.template else ""


def text(template: str, /, **values: object) -> Text:
    """Returns a `Text`, and marks `template` for translation.

    The template takes `%(name)s` placeholders, and a percent sign is always `%%`.
    """
    storable = {
        name: value if isinstance(value, int | Text) else str(value)
        for name, value in values.items()
    }
    return Text(template, storable)


NOWHERE = Text("")


class Finding(msgspec.Struct, frozen=True):
    """An error, a breach or a note, with its place in the input."""

    severity: Severity
    code: str
    message: Text
    where: Text = NOWHERE

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where.template else str(self.message)

    def as_json(self) -> dict[str, str]:
        return {
            "severity": self.severity,
            "code": self.code,
            "message": str(self.message),
            "where": str(self.where),
        }


def errors_in(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == "error"]


def most_severe_first(findings: Iterable[Finding]) -> list[Finding]:
    order = get_args(Severity)
    return sorted(findings, key=lambda finding: order.index(finding.severity))


class Refusal(Exception):
    """An action that was not taken, with its cause. Nothing has changed."""

    def __init__(self, message: Text, findings: Iterable[Finding] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.findings = list(findings)

    def __str__(self) -> str:
        return "\n  ".join(map(str, [self.message, *self.findings]))


@contextmanager
def refusals_about(subject: object) -> Iterator[None]:
    """Puts the name of a file or event before any refusal raised inside the block."""
    try:
        yield
    except Refusal as refusal:
        message = text("%(subject)s: %(message)s", subject=subject, message=refusal.message)
        raise Refusal(message, refusal.findings) from refusal
