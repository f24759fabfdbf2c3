"""The API for a system's parameters, drawn from their declaration."""

import datetime
from typing import Annotated, Any

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_noop
from ninja import Query, Router, Schema

from rating_engine.parameter_kinds import Choice, Figure
from ratings.explanations.parameters import (
    ParameterLine,
    RulesChange,
    parameter_lines,
    rules_changes,
)
from ratings.systems import SystemCode
from tournaments.amendments import timeline_of
from website.api.schemas import PROBLEMS

router = Router(tags=[gettext_noop("Rules")])

DAY_HELP = gettext_noop("The day, as 2025-02-01; today by default.")


class ParameterSchema(Schema):
    name: str
    label: str
    article: str
    is_reading: bool
    value: str
    default: str
    lowest: str | None = None
    highest: str | None = None
    may_be_none: bool = False
    choices: list[str] | None = None


class RulesChangeSchema(Schema):
    start: datetime.date
    is_announced: bool
    values: dict[str, str]


class RulesSchema(Schema):
    system: SystemCode
    on: datetime.date
    parameters: list[ParameterSchema]
    changes: list[RulesChangeSchema]


@router.get(
    "/rules/{system}",
    response={200: RulesSchema, **PROBLEMS},
    summary=gettext_noop("A system's values on one day, and every change to them"),
)
def rules(
    request: HttpRequest,
    system: SystemCode,
    on: Annotated[datetime.date | None, Query(description=DAY_HELP)] = None,
) -> dict[str, Any]:
    timeline = timeline_of(system.value)
    day = on or timezone.localdate()
    return {
        "system": system,
        "on": day,
        "parameters": [_parameter(line) for line in parameter_lines(timeline.on(day)).values()],
        "changes": [_change(change) for change in rules_changes(timeline)],
    }


def _parameter(line: ParameterLine) -> dict[str, Any]:
    kind = line.declared.kind
    fields: dict[str, Any] = {
        "name": line.name,
        "label": line.label,
        "article": kind.article,
        "is_reading": kind.is_reading,
        "value": line.typed,
        "default": line.default.typed,
    }
    if isinstance(kind, Figure):
        fields["lowest"] = kind.show(kind.lowest)
        fields["highest"] = kind.show(kind.highest)
        fields["may_be_none"] = kind.may_be_none
    if isinstance(kind, Choice):
        fields["choices"] = list(kind.choices)
    return fields


def _change(change: RulesChange) -> dict[str, Any]:
    return {
        "start": change.start,
        "is_announced": change.start > timezone.localdate(),
        "values": {value.after.name: value.after.typed for value in change.values},
    }
