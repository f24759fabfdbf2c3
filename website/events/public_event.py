"""What the public may know of an event itself: its name, dates and where its report stands."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Max, OuterRef, Q, QuerySet, Subquery, TextChoices
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from common.db.prepared import PreparedQuery
from players.edition import once_per_edition
from ratings.models import RatingList
from tournaments.amendments import rulebook_on
from tournaments.models import Section, past_deadline
from tournaments.school_events import NAME_WITHHELD
from tournaments.submissions.naming import full_name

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
    name: str  # In full: the tournament's, then the title.
    tournament: int
    tournament_name: str
    title: str  # Blank if the tournament has one group.
    position: int
    name_withheld: bool
    start: date | None
    end: date | None
    region: str
    stage: Stage
    due: date | None  # The last day for its report, while none has come.
    received: date | None
    list_date: date | None  # Of the list that counts it.
    listed: bool  # Whether that list has been issued.


class PublicNames(NamedTuple):
    full: str
    tournament: str
    title: str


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


def held_within(
    sections: QuerySet[Section], region: str, since: date | None, until: date | None
) -> QuerySet[Section]:
    """Keeps the events in that region that have a day within those dates. Each may be left out.

    It reads only the public part of an event's place.
    """
    if region:
        below = Q(authority__public_path__startswith=f"{region}/")
        sections = sections.filter(Q(authority__public_path=region) | below)
    if since:
        sections = sections.filter(end__gte=since)
    if until:
        sections = sections.filter(Q(start__lte=until) | Q(end__lte=until))
    return sections


def public_events(sections: QuerySet[Section]) -> list[PublicEvent]:
    """Returns the query's events, in its order, with two queries however many there are."""
    return _as_public_events(list(_with_columns(sections)))


@PreparedQuery
def _rows_by_id(ids: Iterable[int]) -> QuerySet[Section, Any]:
    return _with_columns(find_events().filter(pk__among=ids).order_by())


@PreparedQuery
def _rows_of_tournament(tournament: int) -> QuerySet[Section, Any]:
    return _with_columns(find_events().filter(tournament=tournament))


def _with_columns(sections: QuerySet[Section]) -> QuerySet[Section, Any]:
    siblings = Section.objects.filter(tournament=OuterRef("tournament")).order_by("pk")
    first_section = Subquery(siblings.values("pk")[:1])
    return sections.annotate(name_withheld=NAME_WITHHELD, first_section=first_section).values_list(
        "pk",
        "system",
        "name",
        "tournament",
        "tournament__name",
        "title",
        "position",
        "first_section",
        "start",
        "end",
        "state",
        "name_withheld",
        "authority__public_path",
        "tournament__first_submitted_at",
        "approval__list_date",
        named=True,
    )


def _as_public_events(rows: list[Any]) -> list[PublicEvent]:
    latest_lists = _latest_list_dates() if rows else {}
    return [_public_event(row, latest_lists.get(row.system, date.min)) for row in rows]


@once_per_edition
def _latest_list_dates() -> dict[str, date]:
    return dict(RatingList.objects.values_list("system").annotate(Max("date")))


def _public_event(row: Any, latest_list: date) -> PublicEvent:
    stage = STAGES[row.state]
    due = None
    if row.end and row.state == State.ANNOUNCED:
        due = rulebook_on(row.system, row.start or row.end).due_date(row.end)
    if due and due < timezone.localdate():
        stage = Stage.OVERDUE
    names = _public_names(row)
    list_date = row.approval__list_date
    received = row.tournament__first_submitted_at
    return PublicEvent(
        id=row.pk,
        system=row.system,
        name=names.full,
        tournament=row.tournament,
        tournament_name=names.tournament,
        title=names.title,
        position=row.position,
        name_withheld=row.name_withheld,
        start=row.start,
        end=row.end,
        region=row.authority__public_path,
        stage=stage,
        due=due,
        received=timezone.localdate(received) if received else None,
        list_date=list_date,
        listed=list_date is not None and list_date <= latest_list,
    )


def _public_names(row: Any) -> PublicNames:
    """Takes the parts from the section's full name, since that is what a correction changes."""
    numbered = gettext("Section no. %(position)s") % {"position": row.position} if row.title else ""
    if row.name_withheld:
        # A school's own event would tell everyone where its entrants go to school.
        name = gettext("School or club event no. %(id)s") % {"id": row.first_section}
        return PublicNames(full=full_name(name, numbered), tournament=name, title=numbered)
    if row.name.endswith(row.title):
        name = row.name.removesuffix(row.title).strip() or row.name
        return PublicNames(full=row.name, tournament=name, title=row.title)
    if row.tournament__name and row.name.startswith(row.tournament__name):
        title = row.name.removeprefix(row.tournament__name).strip() or numbered
        return PublicNames(full=row.name, tournament=row.tournament__name, title=title)
    return PublicNames(full=row.name, tournament=row.name, title=numbered)


def events_by_id(ids: Iterable[int]) -> dict[int, PublicEvent]:
    return {event.id: event for event in _as_public_events(_rows_by_id(ids))}


def events_of_tournament(tournament: int) -> list[PublicEvent]:
    return _as_public_events(_rows_of_tournament(tournament))


def public_event(pk: int) -> PublicEvent | None:
    return events_by_id([pk]).get(pk)
