"""What the public may know of an event itself: its name, dates and where its report stands."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Max, QuerySet, TextChoices
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from rating_engine import RULEBOOKS
from ratings.models import RatingList
from tournaments.models import Section, past_deadline
from tournaments.school_events import NAME_WITHHELD

State = Section.State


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
    """An event, with only what is safe to show."""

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


def find_events(system: str = "", stage: str = "", name: str = "") -> QuerySet[Section]:
    """Finds events, latest first, for `public_events` to show. A draft is not public."""
    found = Section.objects.exclude(state=State.DRAFT)
    if stage == Stage.OVERDUE:
        found = found.filter(past_deadline(), state=State.ANNOUNCED)
    elif stage:
        found = found.filter(state__in=[state for state, shown in STAGES.items() if shown == stage])
    if stage == Stage.ANNOUNCED:
        found = found.exclude(past_deadline())
    if system:
        found = found.filter(system=system)
    if name:
        found = found.filter(name__icontains=name).exclude(NAME_WITHHELD)
    return found.order_by("-end", "-pk")


def public_events(sections: QuerySet[Section]) -> list[PublicEvent]:
    """Returns the query's events, in its order, with two queries however many there are."""
    rows = sections.annotate(name_withheld=NAME_WITHHELD).values_list(
        "pk",
        "system",
        "name",
        "start",
        "end",
        "state",
        "name_withheld",
        "authority__public_path",
        "tournament__first_submitted_at",
        "approval__list_date",
        named=True,
    )
    if not rows:
        return []
    latest_lists = dict(RatingList.objects.values_list("system").annotate(Max("date")))
    return [_public_event(row, latest_lists.get(row.system, date.min)) for row in rows]


def _public_event(row: Any, latest_list: date) -> PublicEvent:
    stage = STAGES[row.state]
    due = None
    if row.end and row.state == State.ANNOUNCED:
        due = RULEBOOKS[row.system].due_date(row.end)
    if due and due < timezone.localdate():
        stage = Stage.OVERDUE
    # A school's own event would tell everyone where its entrants go to school.
    withheld = row.name_withheld
    list_date = row.approval__list_date
    received = row.tournament__first_submitted_at
    return PublicEvent(
        id=row.pk,
        system=row.system,
        name=gettext("School or club event no. %(id)s") % {"id": row.pk} if withheld else row.name,
        name_withheld=withheld,
        start=row.start,
        end=row.end,
        region=row.authority__public_path,
        stage=stage,
        due=due,
        received=timezone.localdate(received) if received else None,
        list_date=list_date,
        listed=list_date is not None and list_date <= latest_list,
    )


def events_by_id(ids: Iterable[int]) -> dict[int, PublicEvent]:
    return {event.id: event for event in public_events(find_events().filter(pk__among=list(ids)))}


def public_event(pk: int) -> PublicEvent | None:
    return next(iter(public_events(find_events().filter(pk=pk))), None)
