"""The `rate` command."""

from argparse import ArgumentParser
from decimal import Decimal
from pathlib import Path
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from common.commands import OfficeCommand
from common.findings import Finding, Refusal, errors_in, text
from rating_engine.rulebook import Rulebook
from rating_engine.values import Result
from ratings.engine_input import findings_of
from ratings.explanations import explain_result
from ratings.standalone import check_rateable, default_rulebook, rate_report
from tournaments.formats.options import add_report_options, read_one_event
from tournaments.report import Report


class Command(OfficeCommand):
    help = _("Rates one event on the ratings that the file gives. It uses no database.")
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--json", action="store_true", help=_("print the figures and findings as JSON")
        )
        add_report_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        reading = read_one_event(options["file"], options)
        report = reading.report
        findings = reading.findings
        results: list[Result] = []
        if not errors_in(findings):
            findings = [*findings, *check_rateable(report)]
        if not errors_in(findings):
            rated = rate_report(report)
            results = rated.results
            findings += findings_of(rated.findings)
        errors = errors_in(findings)
        if errors:
            results = []
        if options["json"]:
            self._print_json(report, results, findings)
        elif not errors:
            self._print_workings(report, results, findings)
        if errors:
            raise Refusal(text("The event cannot be rated."), errors)

    def _print_json(self, report: Report, results: list[Result], findings: list[Finding]) -> None:
        names = {entrant.no: entrant.name for entrant in report.players}
        printed = {
            "players": [_figures(default_rulebook(report), result, names) for result in results],
            "findings": [finding.as_json() for finding in findings],
        }
        encoded = msgspec.json.Encoder(decimal_format="number").encode(printed)
        self.stdout.write(msgspec.json.format(encoded).decode())

    def _print_workings(
        self, report: Report, results: list[Result], findings: list[Finding]
    ) -> None:
        names = {entrant.no: entrant.name for entrant in report.players}
        for result in results:
            lines = explain_result(default_rulebook(report), result, names).lines()
            self.stdout.write("\n    ".join([f"{result.no}. {names[result.no]}", *lines]) + "\n\n")
        for finding in findings:
            self.say(finding)


def _figures(rulebook: Rulebook, result: Result, names: dict[int, str]) -> dict[str, object]:
    change = result.rating_change
    factors = change.factors if change else []
    return {
        "no": result.no,
        "name": names[result.no],
        "rating": result.rating,
        "basis": result.basis,
        "games": len(result.counted),
        "score": Decimal(result.halves * rulebook.points_for_win) / 2,
        "average": result.average,
        "expectancy": _hundredths(change.expectancy if change else None),
        "expected": _hundredths(result.expected),
        "factors": [{"k": factor.k, "games": factor.games} for factor in factors],
        "change": _hundredths(result.change),
        "first_rating": result.first_rating,
        "rule": result.rule or None,
        "working": explain_result(rulebook, result, names).lines(),
    }


def _hundredths(figure: int | None) -> Decimal | None:
    return None if figure is None else Decimal(figure) / 100
