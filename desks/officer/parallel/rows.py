"""Puts a comparison into words: its differences, for the page and for Excel, and its readings."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.spreadsheets.writing import OutputSheet, SheetRow
from players.models import Player
from publication.parallel.comparing import ListComparison, RatingDifference
from rating_engine.parameter_kinds import Choice
from rating_engine.timeline import BEGINNING
from ratings.careers import PlayedEvent
from ratings.explanations.entries import explain_entry
from ratings.explanations.steps import Explanation
from ratings.models import Approval
from ratings.replay.periods import Turn
from tournaments.amendments import timeline_of


class ExplainedDifference(NamedTuple):
    difference: RatingDifference
    name: str
    working: Explanation | None
    remarks: list[str]


def describe_readings(system: str, values: Mapping[str, str]) -> list[str]:
    declarations = timeline_of(system).on(BEGINNING).declarations
    lines = []
    for name, value in values.items():
        kind = declarations[name].kind
        assert isinstance(kind, Choice)
        words = {"reading": _(kind.label), "choice": _(kind.choices[value])}
        lines.append(_("%(reading)s: %(choice)s") % words)
    return lines


def difference_rows(
    comparison: ListComparison, differences: Sequence[RatingDifference]
) -> Iterator[ExplainedDifference]:
    """Yields the differences with our working. Names are in full, for the national office."""
    timeline = timeline_of(comparison.system)
    players = Player.objects.filter(pk__among={each.player for each in differences if each.player})
    names = dict(players.values_list("pk", "name"))
    events = {event for each in differences for event in each.results}
    stored = Approval.objects.filter(pk__among=events).defer("event_json")
    turns = {approval.pk: Turn.of(approval) for approval in stored}

    for each in differences:
        played = [
            PlayedEvent(turns[event], result, not comparison.is_issued, provisional=False)
            for event, result in each.results.items()
            if event in turns  # It may have been withdrawn a moment ago.
        ]
        working = None
        if each.entry:
            working = explain_entry(timeline, each.entry, comparison.date, played)
        yield ExplainedDifference(
            difference=each,
            name=names.get(each.player or 0, each.given_name),
            working=working,
            remarks=list(_remarks(comparison, each)),
        )


def difference_sheet(comparison: ListComparison, title: str) -> OutputSheet:
    header = [_("Number"), _("Name"), _("Your list"), _("This office"), _("Gap")]
    return OutputSheet(
        name=_("Where the lists differ"),
        titles=[title, comparison.summary],
        header=[*header, _("Likely cause"), _("The office's working")],
        rows=map(_sheet_row, difference_rows(comparison, comparison.differences)),
        widths=[14, 14, 12, 12, 8, 60, 90],
        text_columns=[0],
    )


def _sheet_row(row: ExplainedDifference) -> SheetRow:
    each = row.difference
    working = []
    if row.working:
        steps = [f"{step.label} {step.figure}" for step in row.working.steps]
        working = [row.working.summary, *steps]
    remarks = " ".join(row.remarks)
    return [each.number, row.name, each.theirs, each.ours, each.gap, remarks, " | ".join(working)]


def _remarks(comparison: ListComparison, difference: RatingDifference) -> Iterator[str]:
    if difference.player is None:
        yield _("Not in the register.")
    if difference.number in comparison.misnamed:
        yield _("Your list has another name for this number.")
    for suggestion in comparison.suggestions:
        if difference.player in suggestion.settled:
            readings = " · ".join(describe_readings(comparison.system, suggestion.values))
            yield _("Agrees under “%(readings)s”.") % {"readings": readings}
            break
    if any(difference.player in hint.players for hint in comparison.hints):
        yield _("Fits a missing or doubled event.")
    if difference.is_overruled:
        yield _("The list's own tests would overrule your figure.")
