"""A tournament's waiting sections, assessed together under the decisions that they ask for."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.functional import cached_property

from accounts.actors import Actor
from common.findings import NOWHERE, Finding, Text, most_severe_first, text
from desks.officer.assessment import AssessedNewcomer, Assessment
from ratings.approval.decisions import Decisions
from tournaments.access import sections_of
from tournaments.models import Section, Submission, Tournament
from tournaments.powers import may_decide
from tournaments.submissions.history import name_for
from tournaments.submissions.refusals import in_section, label_among
from tournaments.submissions.whole import stamp_of


class SectionFindings(NamedTuple):
    assessment: Assessment
    label: Text
    findings: list[Finding]  # Those that it does not share with every other section.


class WaitingSections:
    """The sections of one tournament that await approval, and that the officer may approve."""

    def __init__(self, actor: Actor, tournament: Tournament) -> None:
        self.tournament = tournament
        found = sections_of(actor, tournament).select_related("authority", "arbiter", "current")
        sections = list(found.exclude(state=Section.State.DRAFT))
        self.sections = [
            section
            for section in sections
            if section.state == Section.State.SUBMITTED and may_decide(actor, section)
        ]
        self.other_sections = [section for section in sections if section not in self.sections]
        self.versions = [_current_version(section) for section in self.sections]
        self.stamp = stamp_of(self.versions)
        self.assessments = [
            Assessment(actor, version, Decisions.requested(version.report))
            for version in self.versions
        ]

    @property
    def name(self) -> str:
        return name_for(self.sections)

    @property
    def review_url(self) -> str:
        page = "officer:review_tournament" if len(self.sections) > 1 else "officer:review"
        return reverse(page, args=[self.sections[0].pk])

    @cached_property
    def shared_findings(self) -> list[Finding]:
        """Returns the findings that hold for all the sections, or for all those of one system."""
        by_system: dict[str, list[Assessment]] = {}
        for assessment in self.assessments:
            by_system.setdefault(assessment.section.system, []).append(assessment)
        shared: list[Finding] = []
        for group in [self.assessments, *by_system.values()]:
            if len(group) < 2:
                continue
            for finding in group[0].findings:
                if finding not in shared and all(finding in each.findings for each in group):
                    shared.append(finding)
        return most_severe_first(shared)

    @cached_property
    def rows(self) -> list[SectionFindings]:
        shared = self.shared_findings
        return [
            SectionFindings(
                assessment=assessment,
                label=label_among(assessment.section, self.versions),
                findings=[each for each in _findings_of(assessment) if each not in shared],
            )
            for assessment in self.assessments
        ]

    @cached_property
    def to_waive(self) -> dict[str, list[Finding]]:
        """Returns the breaches and requested decisions by code. Each code needs one reason."""
        findings = list(self.shared_findings)
        for row in self.rows:
            findings += [in_section(row.label, finding) for finding in row.findings]
        by_code: dict[str, list[Finding]] = {}
        for finding in findings:
            if finding.severity == "breach":
                by_code.setdefault(finding.code, []).append(finding)
        return by_code

    @property
    def breach_marks(self) -> list[str]:
        """Returns a mark for each breach of each section, for a form to say what was seen."""
        return [
            f"{assessment.section.pk}:{breach.code}"
            for assessment in self.assessments
            for breach in assessment.breaches
        ]

    @property
    def obstacle(self) -> Text | None:
        return next(filter(None, (each.obstacle for each in self.assessments)), None)

    @property
    def is_clean(self) -> bool:
        return all(assessment.is_clean for assessment in self.assessments)

    @property
    def is_own_report(self) -> bool:
        return any(assessment.is_own_report for assessment in self.assessments)

    @property
    def errors(self) -> list[Finding]:
        return [error for assessment in self.assessments for error in assessment.errors]

    @property
    def breaches(self) -> list[Finding]:
        return [breach for assessment in self.assessments for breach in assessment.breaches]

    @property
    def asks_for_decision(self) -> bool:
        return any(assessment.asks_for_decision for assessment in self.assessments)

    @property
    def likely_duplicates(self) -> list[AssessedNewcomer]:
        return [newcomer for each in self.assessments for newcomer in each.likely_duplicates]


def _findings_of(assessment: Assessment) -> list[Finding]:
    """Returns its findings, and each decision that it asks for as a breach: both need a reason."""
    sentences = assessment.section.traits.decisions
    requests = []
    for name, value in assessment.decisions.taken().items():
        where = text("Cm %(cm)s", cm=value) if name == "cm" else NOWHERE
        requests.append(Finding("breach", name, Text(sentences[name]), where))
    return most_severe_first([*assessment.findings, *requests])


def _current_version(section: Section) -> Submission:
    assert section.current is not None
    section.current.section = section
    return section.current
