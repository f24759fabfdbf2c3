"""A system's amendments, as the office entered them."""

from datetime import timedelta
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils import timezone

from desks.officer.amendments.forms import as_answers
from rating_engine.timeline import BEGINNING, Timeline
from ratings.explanations.parameters import ParameterLine, parameter_lines
from tournaments.amendments import Amendment


class EnteredValue(NamedTuple):
    line: ParameterLine
    is_superseded: bool  # An amendment with the same date, entered later, sets it too.


class EnteredAmendment(NamedTuple):
    amendment: Amendment
    values: list[EnteredValue]
    # For one that is announced, the queries that fill in the form.
    to_supersede: str = ""
    to_call_off: str = ""


def entered_amendments(timeline: Timeline) -> list[EnteredAmendment]:
    """Returns the system's amendments, the last entered first."""
    declared = {
        name: each for span in timeline.spans() for name, each in span.rulebook.declarations.items()
    }
    amendments = Amendment.objects.filter(system=timeline.system).select_related("entered_by")
    entered = []
    seen = set()
    for amendment in amendments.order_by("-pk"):
        start = amendment.start or BEGINNING
        values = []
        for name, typed in amendment.values.items():
            line = ParameterLine(declared[name], declared[name].parse(typed))
            values.append(EnteredValue(line, is_superseded=(start, name) in seen))
            seen.add((start, name))
        entered.append(_with_queries(EnteredAmendment(amendment, values), timeline))
    return entered


def _with_queries(entered: EnteredAmendment, timeline: Timeline) -> EnteredAmendment:
    start = entered.amendment.start
    if start is None or start <= timezone.localdate():
        return entered
    before = parameter_lines(timeline.on(start - timedelta(1)))
    standing = [value.line for value in entered.values if not value.is_superseded]
    announced = {line.name: line.typed for line in standing}
    earlier = {line.name: before.get(line.name, line.default).typed for line in standing}
    if announced == earlier:
        return entered
    return entered._replace(
        to_supersede=urlencode({"start": start} | as_answers(announced)),
        to_call_off=urlencode({"start": start} | as_answers(earlier)),
    )
