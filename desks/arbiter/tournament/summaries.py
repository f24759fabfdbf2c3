"""What a tournament's page says of each section, and what it can say once for all."""

from collections.abc import Sequence
from typing import NamedTuple

from common.findings import Finding, most_severe_first
from desks.arbiter.pages import OpenEvent
from desks.arbiter.preview import SubmissionPreview, preview_of
from tournaments.display.rating_changes import ChangeRow, change_rows


class SectionSummary(NamedTuple):
    opened: OpenEvent
    preview: SubmissionPreview
    own_findings: list[Finding]

    @property
    def changes(self) -> list[ChangeRow]:
        preview = self.preview
        report = preview.submission.report
        return change_rows(
            report, preview.results, preview.names, working_urls=preview.working_urls
        )

    @property
    def has_errors(self) -> bool:
        return any(finding.severity == "error" for finding in self.own_findings)


class TournamentSummary(NamedTuple):
    sections: list[SectionSummary]
    shared_findings: list[Finding]  # Those that every section of a system has.


def summarise_tournament(sections: Sequence[OpenEvent]) -> TournamentSummary:
    previews = [(each, preview_of(each.actor, each.latest)) for each in sections if each.latest]
    shared: list[Finding] = []
    summaries = []
    for opened, preview in previews:
        peers = [other for each, other in previews if each.event.system == opened.event.system]
        own = []
        for finding in preview.findings:
            if len(peers) == 1 or any(finding not in peer.findings for peer in peers):
                own.append(finding)
            elif finding not in shared:
                shared.append(finding)
        summaries.append(SectionSummary(opened, preview, own))
    return TournamentSummary(summaries, most_severe_first(shared))
