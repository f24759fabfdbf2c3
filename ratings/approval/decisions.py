"""What an officer decides in approving an event. Each decision, and each waiver of a breach, needs a reason."""

from collections.abc import Iterable

import msgspec

from accounts.actors import Actor
from common.findings import Finding, Refusal, errors_in, text
from rating_engine import RULEBOOKS
from rating_engine.values import Terms
from ratings.engine_input import terms_of
from tournaments.report import Report

NEEDS_A_REASON = {
    "founding": text("Marking a founding event needs a reason."),
    "cm": text("Setting the standard (Cm) needs a reason."),
    "champion_unprotected": text("Lifting the champion's protection needs a reason."),
}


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
        return cls(
            **{name: getattr(terms, name) for name in NEEDS_A_REASON},
            reasons=reasons or {},
            waive=waive,
        )

    @classmethod
    def requested(cls, report: Report, waive: str = "") -> "Decisions":
        """Grants what the arbiter asks for."""
        return cls.of(terms_of(report, RULEBOOKS[report.system or ""]), waive=waive)

    def terms(self, report: Report) -> Terms:
        """Only those that the system's regulation knows take effect."""
        rulebook = RULEBOOKS[report.system or ""]
        terms = terms_of(
            msgspec.structs.replace(report, founding=self.founding, cm=self.cm), rulebook
        )
        unprotected = self.champion_unprotected and "champion_unprotected" in rulebook.decisions
        return terms._replace(champion_unprotected=unprotected)

    def reasons_for(self, terms: Terms, findings: Iterable[Finding]) -> dict[str, str]:
        """Refuses unless the findings hold no error, and every breach and decision has its reason (rules G13)."""
        findings = list(findings)
        if errors := errors_in(findings):
            raise Refusal(text("The report cannot be approved."), errors)
        needed = [finding for finding in findings if finding.severity == "breach"]
        needed += [
            Finding("breach", name, message)
            for name, message in NEEDS_A_REASON.items()
            if getattr(terms, name)
        ]
        reasons = {
            each.code: self.reasons.get(each.code, "").strip() or self.waive.strip()
            for each in needed
        }
        if lacking := [each for each in needed if not reasons[each.code]]:
            raise Refusal(
                text("Approval needs a waiver, with a reason, for each of these."), lacking
            )
        return reasons


def check_standard(actor: Actor, cm: int | None, authority_path: str) -> None:
    """Article 7(6) of the local regulation. The national office has nobody above it."""
    if cm is not None and not 1 <= cm <= 2000:
        raise Refusal(text("The standard (Cm) must be between 1 and 2000."))
    if cm is not None and actor.authority_path and actor.authority_path == authority_path:
        raise Refusal(
            text(
                "An adjusted standard (Cm) needs an officer of the authority above the event's own."
            )
        )
