"""What an officer decides in approving an event. Each decision and each waiver needs a reason."""

from collections.abc import Sequence

import msgspec

from accounts.actors import Actor
from common.findings import Finding, Refusal, Text, errors_in, text
from rating_engine.rulebook import Rulebook
from rating_engine.traits import SystemTraits
from rating_engine.values import Terms
from ratings.engine_input import findings_of, terms_of
from tournaments.amendments import rulebook_on
from tournaments.models import Section
from tournaments.report import Report


class Decisions(msgspec.Struct, kw_only=True, frozen=True):
    founding: bool = False
    cm: int | None = None
    champion_unprotected: bool = False
    reasons: dict[str, str] = {}  # By the code of a breach, or the name of a decision.
    waive: str = ""  # The reason for all that have none of their own.

    @classmethod
    def of(
        cls, terms: Terms, reasons: dict[str, str] | None = None, waive: str = ""
    ) -> "Decisions":
        """Returns the decisions that these terms hold."""
        return cls(
            founding=terms.founding,
            cm=terms.cm,
            champion_unprotected=terms.champion_unprotected,
            reasons=reasons or {},
            waive=waive,
        )

    @classmethod
    def requested(cls, report: Report, waive: str = "") -> "Decisions":
        """Returns the decisions that grant what the arbiter asks for."""
        return cls.of(terms_of(report, _rulebook_of(report)), waive=waive)

    def taken(self) -> dict[str, int]:
        """Returns the decisions that depart from the ordinary rules, by name."""
        values = {
            "founding": self.founding,
            "cm": self.cm,
            "champion_unprotected": self.champion_unprotected,
        }
        return {name: value for name, value in values.items() if value}

    def terms(self, report: Report) -> Terms:
        """Returns the event's terms, with those decisions that its regulation provides for."""
        rulebook = _rulebook_of(report)
        decided = msgspec.structs.replace(report, founding=self.founding, cm=self.cm)
        unprotected = self.champion_unprotected and "champion_unprotected" in rulebook.decisions
        return terms_of(decided, rulebook).replace(champion_unprotected=unprotected)

    def reasons_for(
        self, rulebook: SystemTraits, terms: Terms, findings: Sequence[Finding]
    ) -> dict[str, str]:
        """Returns the reason for each breach and decision, by its code (rules G13).

        It refuses if the findings hold an error, or if a reason is missing.
        """
        errors = errors_in(findings)
        if errors:
            raise Refusal(text("The report cannot be approved."), errors)
        breaches = [finding for finding in findings if finding.severity == "breach"]
        for name, sentence in rulebook.decisions.items():
            if getattr(terms, name):
                breaches.append(Finding("breach", name, Text(sentence)))
        reasons = {breach.code: self._reason_for(breach.code) for breach in breaches}
        unexplained = [breach for breach in breaches if not reasons[breach.code]]
        if unexplained:
            message = text("Approval needs a waiver, with a reason, for each of these.")
            raise Refusal(message, unexplained)
        return reasons

    def _reason_for(self, code: str) -> str:
        return self.reasons.get(code, "").strip() or self.waive.strip()


def _rulebook_of(report: Report) -> Rulebook:
    return rulebook_on(report.system or "", report.start or report.end)


def check_standard(actor: Actor, section: Section, cm: int | None) -> None:
    """Refuses a Cm that the regulation does not let this officer set."""
    if cm is None:
        return
    # The national office has nobody above it, so it decides for its own events too.
    by_own_authority = actor.authority_path == section.authority.path != ""
    for finding in findings_of(section.rulebook.check_standard(cm, by_own_authority)):
        raise Refusal(finding.message)
