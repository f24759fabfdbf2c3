"""The `amend` command."""

from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from common.spreadsheets.cells import parse_date
from publication.corrections.amendments import read_amendment, warnings_about
from publication.corrections.command import REASON_HELP, CorrectionCommand, format_entry
from publication.corrections.outcomes import CorrectionOutcome
from publication.corrections.requests import Amend
from publication.trials.effects import ListEffect, effect_of, reaches_nothing
from publication.trials.running import Trial, run_trial
from rating_engine import RULEBOOKS


class Command(CorrectionCommand):
    help = _("Amends a system's parameters, and revises the lists that this changes.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--system", required=True, choices=RULEBOOKS)
        parser.add_argument(
            "--from",
            dest="start",
            metavar="DATE",
            help=_("the first day of the new values (default: from the beginning)"),
        )
        parser.add_argument(
            "--set",
            dest="values",
            required=True,
            action="extend",
            nargs="+",
            metavar="NAME=VALUE",
            help=_("a parameter and its value, such as k=20; may be repeated"),
        )
        purpose = parser.add_mutually_exclusive_group(required=True)
        purpose.add_argument("--reason", help=REASON_HELP)
        purpose.add_argument(
            "--trial",
            action="store_true",
            help=_("run past years under the values, and store nothing"),
        )
        self.add_dry_run(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        request = self.build_request(options)
        if options["trial"]:
            self._print_trial(run_trial(COMMAND_LINE, request, self.progress(_("Lists"))))
        else:
            super().handle(*args, **options)
        for sentence in warnings_about(request):
            self.say(sentence)

    def build_request(self, options: dict[str, Any]) -> Amend:
        start = None if options["start"] is None else parse_date(options["start"])
        return read_amendment(options["system"], start, options["values"])

    def print_outcome(self, outcome: CorrectionOutcome) -> None:
        super().print_outcome(outcome)
        effect = effect_of(outcome)
        if effect:
            self._summarise(_("The last list that changes"), effect)
        if reaches_nothing(outcome):
            self.say(_("It changes no approved result and no issued list, so nobody moves yet."))
            self.say(_("To try it on past years, give --trial in place of --from and --reason."))

    def _print_trial(self, trial: Trial) -> None:
        for year, score in trial.years.items():
            errors = [each.mean_squared_error for each in (score.present, score.tried, score.even)]
            self.stdout.write("\t".join(map(str, ["year", year, score.present.games, *errors])))
        effect = trial.effect
        # One who moves may also lapse or become active, and is printed once.
        for entry in dict.fromkeys([*effect.moved, *effect.lapsed, *effect.gained]):
            before = format_entry(entry.before)
            after = format_entry(entry.after)
            self.stdout.write(f"player\t{entry.player}\t{before}\t{after}")
        self._summarise(_("The latest list under these values"), effect)
        self.say(trial.total.verdict())

    def _summarise(self, title: str, effect: ListEffect) -> None:
        self.say(f"{title} · {effect.date}")
        for sentence in effect.sentences():
            self.say(sentence)
