"""The API for events: where each stands, and the results of a rated one."""

from datetime import date
from typing import Annotated, Any, Literal

from django.http import Http404, HttpRequest
from django.utils.translation import gettext_noop
from ninja import Query, Router, Schema
from ninja.pagination import paginate

from common.forms import require_dates_in_order
from ratings.systems import SystemCode
from website.api.paging import LARGEST_PAGE, LAST_PAGE, CountedPages, Listing
from website.api.schemas import PROBLEMS, EventSchema, ResultSchema, result_fields
from website.events.public_event import Stage, find_events, held_within, public_event, public_events
from website.events.results import EventResults, PublicEntrant
from website.lists.filters import parse_region

router = Router(tags=[gettext_noop("Events")])


NamePart = Annotated[
    str, Query(max_length=200, description=gettext_noop("Any part of the event's name."))
]
TournamentId = Annotated[
    int | None, Query(description=gettext_noop("Only the sections of this tournament."))
]
RegionPath = Annotated[
    str, Query(description=gettext_noop("A province, city or county, as in 广东/深圳."))
]
SinceDay = Annotated[
    date | None, Query(description=gettext_noop("Only events that end on or after this day."))
]
UntilDay = Annotated[
    date | None, Query(description=gettext_noop("Only events that start on or before this day."))
]
EntrantPage = Annotated[
    int | None,
    Query(
        ge=1,
        le=LAST_PAGE,
        description=gettext_noop(
            "Only one page of 1,000 entrants, by start number, with the games in which they had "
            "White. Without it, the whole event."
        ),
    ),
]


class EntrantSchema(Schema):
    no: int
    rank: int | None
    id: str | None
    name: str
    rating: int | None
    result: ResultSchema | None


class GameSchema(Schema):
    round: int | None
    white: int
    black: int
    outcome: Literal["white", "draw", "black", "none"]
    played: bool
    rated: bool


class FullEventSchema(EventSchema):
    provisional: bool = False
    players: list[EntrantSchema] = []
    games: list[GameSchema] = []


@router.get(
    "/tournaments",
    response={200: list[EventSchema], **PROBLEMS},
    summary=gettext_noop("Events, latest first"),
)
@paginate(CountedPages)
def events(
    request: HttpRequest,
    system: SystemCode | None = None,
    stage: Stage | None = None,
    q: NamePart = "",
    tournament: TournamentId = None,
    region: RegionPath = "",
    since: SinceDay = None,
    until: UntilDay = None,
) -> Listing:
    require_dates_in_order(since, until)
    found = find_events(system.value if system else "", stage or "", q)
    found = held_within(found, parse_region(region) if region else "", since, until)
    if tournament is not None:
        found = found.filter(tournament=tournament)
    return Listing(found, make_items=public_events)


@router.get(
    "/tournaments/{id}",
    response={200: FullEventSchema, **PROBLEMS},
    summary=gettext_noop("One event"),
    description=gettext_noop(
        "A rated event has its entrants and games. A `rating` or `result` is null while it "
        "would reveal a figure that is not signed off."
    ),
)
def event(request: HttpRequest, id: int, page: EntrantPage = None) -> dict[str, Any]:
    found = public_event(id)
    if found is None:
        raise Http404
    if found.stage != Stage.RATED:
        return found._asdict()
    results = EventResults(id)
    numbers = sorted(results.outline.entrants)
    if page:
        numbers = numbers[(page - 1) * LARGEST_PAGE : page * LARGEST_PAGE]
    on_page = set(numbers)
    return found._asdict() | {
        "provisional": results.provisional,
        "players": [_entrant_fields(found.system, each) for each in results.entrants(numbers)],
        "games": [game for game in results.outline.report.games if game.white in on_page],
    }


def _entrant_fields(system: str, entrant: PublicEntrant) -> dict[str, Any]:
    return entrant._asdict() | {
        "id": entrant.player.number if entrant.player else None,
        "result": result_fields(system, entrant.result),
    }
