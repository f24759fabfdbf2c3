"""Events, where each stands, and a rated one's results."""

from typing import Annotated, Any, Literal

from django.http import Http404, HttpRequest
from django.utils.translation import gettext_noop
from ninja import Query, Router, Schema

from ratings.systems import SystemCode
from website.api.paging import Counted, Paging
from website.api.schemas import PROBLEMS, Event, Outcome, outcome
from website.events.public_event import Stage, find_events, public_event, public_events
from website.events.results import EventResults, PublicEntrant

router = Router(tags=[gettext_noop("Events")])


class Events(Counted):
    items: list[Event]


class Entrant(Schema):
    no: int
    rank: int | None
    id: str | None
    name: str
    rating: int | None
    result: Outcome | None


class Game(Schema):
    round: int | None
    white: int
    black: int
    outcome: Literal["white", "draw", "black", "none"]
    played: bool
    rated: bool


class EventInFull(Event):
    provisional: bool = False
    players: list[Entrant] = []
    games: list[Game] = []


@router.get(
    "/tournaments", response={200: Events, **PROBLEMS}, summary=gettext_noop("Events, latest first")
)
def events(
    request: HttpRequest,
    paging: Query[Paging],
    system: SystemCode | None = None,
    stage: Stage | None = None,
    q: Annotated[
        str, Query(max_length=200, description=gettext_noop("Any part of the event's name."))
    ] = "",
) -> dict[str, Any]:
    found = find_events(system.value if system else "", stage or "", q)
    return paging.counted(request, found.count()) | {"items": public_events(found[paging.span])}


@router.get(
    "/tournaments/{id}",
    response={200: EventInFull, **PROBLEMS},
    summary=gettext_noop("One event"),
    description=gettext_noop(
        "A rated event has its entrants and games. A `rating` or `result` is null while it would reveal a figure "
        "that is not signed off."
    ),
)
def event(request: HttpRequest, id: int) -> dict[str, Any]:
    if not (found := public_event(id)):
        raise Http404
    if found.stage != Stage.RATED:
        return found._asdict()
    results = EventResults(id)
    return found._asdict() | {
        "provisional": results.provisional,
        "players": [_entrant(found.system, each) for each in results.entrants()],
        "games": results.approval.submission.report.games,
    }


def _entrant(system: str, entrant: PublicEntrant) -> dict[str, Any]:
    return entrant._asdict() | {
        "id": entrant.player and entrant.player.number,
        "result": outcome(system, entrant.result),
    }
