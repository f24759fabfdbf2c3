"""What the public may know of an event: where its report stands and, once it is rated, its results."""

import re
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.db.models import Max, QuerySet, TextChoices
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from accounts.models import Authority
from accounts.regions import public_path
from rating_engine import RULEBOOKS
from ratings.models import RatingList
from tournaments.models import Tournament, past_deadline

State = Tournament.State
UNIT = Authority.Level.UNIT.value
NAMES_A_UNIT = "校|园|院|宫|[小中大]学|[附实一二三四五六七八九十][小中]|俱乐部|棋社|公司|school|college|universit|academy|club"
COLUMNS = (
    "pk", "system", "name", "start", "end", "state", "level", "authority__path", "authority__level",
    "first_submitted_at", "approval__list_date",
)  # fmt: skip


class Stage(TextChoices):
    ANNOUNCED = "announced", gettext_lazy("Announced")
    OVERDUE = "overdue", gettext_lazy("Report overdue")
    RECEIVED = "received", gettext_lazy("Report received")
    RETURNED = "returned", gettext_lazy("Returned for changes")
    RATED = "rated", pgettext_lazy("event", "Rated")
    WITHDRAWN = "withdrawn", gettext_lazy("Withdrawn")


STAGES = {
    State.ANNOUNCED: Stage.ANNOUNCED,
    State.SUBMITTED: Stage.RECEIVED,
    State.RETURNED: Stage.RETURNED,
    State.APPROVED: Stage.RATED,
    State.WITHDRAWN: Stage.WITHDRAWN,
}


class PublicEvent(NamedTuple):
    """Safe to show whole."""

    id: int
    system: str
    name: str
    name_withheld: bool
    start: date | None
    end: date | None
    region: str
    stage: Stage
    due: date | None  # The last day for its report, while none has come.
    received: date | None
    list_date: date | None  # Of the list that counts it.
    listed: bool  # Whether that list has been issued.


def find_events(system: str = "", stage: str = "", name: str = "") -> QuerySet[Tournament]:
    """Latest first. Show a slice of it through `public_events`. An arbiter's draft is nobody else's business."""
    found = Tournament.objects.exclude(state=State.DRAFT)
    if stage == Stage.OVERDUE:
        found = found.filter(past_deadline(), state=State.ANNOUNCED)
    elif stage:
        found = found.filter(state__in=[state for state, shown in STAGES.items() if shown == stage])
    if stage == Stage.ANNOUNCED:
        found = found.exclude(past_deadline())
    if system:
        found = found.filter(system=system)
    if name:
        found = found.filter(name__icontains=name).exclude(authority__level=UNIT)
        found = found.exclude(level=UNIT, name__iregex=NAMES_A_UNIT)
    return found.order_by("-end", "-pk")


def public_events(tournaments: QuerySet[Tournament]) -> list[PublicEvent]:
    """In the query's order, in two queries."""
    rows = list(tournaments.values_list(*COLUMNS))
    latest = dict(RatingList.objects.values_list("system").annotate(Max("date"))) if rows else {}
    today, events = timezone.localdate(), []
    for (
        pk,
        system,
        name,
        start,
        end,
        state,
        level,
        path,
        authority_level,
        submitted_at,
        list_date,
    ) in rows:
        due = RULEBOOKS[system].due_date(end) if end and state == State.ANNOUNCED else None
        # A school's own event would tell everyone where its entrants go to school.
        withheld = authority_level == UNIT or bool(
            level == UNIT and re.search(NAMES_A_UNIT, name, re.IGNORECASE)
        )
        events.append(
            PublicEvent(
                id=pk,
                system=system,
                name=gettext("School or club event no. %(id)s") % {"id": pk} if withheld else name,
                name_withheld=withheld,
                start=start,
                end=end,
                region=public_path(path),
                stage=Stage.OVERDUE if due and due < today else STAGES[state],
                due=due,
                received=timezone.localdate(submitted_at) if submitted_at else None,
                list_date=list_date,
                listed=list_date is not None and list_date <= latest.get(system, date.min),
            )
        )
    return events


def events_by_id(ids: Iterable[int]) -> dict[int, PublicEvent]:
    return {event.id: event for event in public_events(find_events().filter(pk__among=list(ids)))}


def public_event(pk: int) -> PublicEvent | None:
    return next(iter(public_events(find_events().filter(pk=pk))), None)
