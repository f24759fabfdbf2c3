"""Refusing an action on several sections once, with every section's faults."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec
from django.db import transaction

from common.findings import Finding, Refusal, Text, text
from tournaments.models import Section, Submission


class GatheredRefusals:
    """Tries every version before refusing, and says which section each finding is about."""

    def __init__(self, versions: Sequence[Submission]) -> None:
        self.versions = versions
        self.message: Text | None = None
        self.findings: list[Finding] = []

    @contextmanager
    def about(self, version: Submission) -> Iterator[None]:
        try:
            with transaction.atomic():
                yield
        except Refusal as refusal:
            if len(self.versions) == 1:
                raise
            label = label_among(version.section, self.versions)
            if not refusal.findings:
                message = text("%(subject)s: %(message)s", subject=label, message=refusal.message)
                raise Refusal(message) from refusal
            self.message = self.message or refusal.message
            self.findings += [in_section(label, finding) for finding in refusal.findings]

    def raise_if_any(self) -> None:
        if self.message:
            raise Refusal(self.message, self.findings)


def label_among(section: Section, versions: Sequence[Submission]) -> Text:
    """Returns the section's title, with its system if the versions are in several."""
    title = section.title or section.name
    if len({version.section.system for version in versions}) == 1:
        return Text("%(title)s", {"title": title})
    return text("%(title)s (%(system)s)", title=title, system=Text(section.traits.title))


def in_section(label: Text, finding: Finding) -> Finding:
    """Returns the finding with the section's label before its place."""
    if finding.where.template:
        label = text("%(subject)s: %(message)s", subject=label, message=finding.where)
    return msgspec.structs.replace(finding, where=label)
