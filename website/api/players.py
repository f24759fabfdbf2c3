"""The API for players: search, and one player's ratings."""

import datetime
from typing import Annotated, Any, Literal

from django.http import Http404, HttpRequest
from django.utils.translation import gettext_noop
from ninja import Path, Query, Router, Schema
from ninja.pagination import paginate

from players.search.searching import LONGEST_QUERY, search_public
from rating_engine.outlook import Outlook
from ratings.systems import SystemCode
from website.api.paging import FoundPage, UncountedPages
from website.api.schemas import (
    PROBLEMS,
    EventSchema,
    PersonSchema,
    ResultSchema,
    person_fields,
    result_fields,
)
from website.lists.columns import Status
from website.players.public_career import PublicCareer, find_player, public_careers
from website.players.search import add_latest_ratings

router = Router(tags=[gettext_noop("Players")])


class SearchHitSchema(PersonSchema):
    ratings: dict[str, int]


class CareerEntrySchema(Schema):
    date: datetime.date
    status: Status | Literal["withheld"]
    rating: int | None
    change: int | None
    games: int | None
    last_played: datetime.date | None
    is_new: bool
    is_adjusted: bool


class AppearanceSchema(Schema):
    event: EventSchema
    no: int
    pending: bool
    provisional: bool
    result: ResultSchema | None


class OutlookSchema(Schema):
    list_date: datetime.date
    rating: int | None
    play_by: datetime.date | None


class CareerSchema(Schema):
    system: SystemCode
    official: CareerEntrySchema | None
    expected: OutlookSchema | None
    history: list[CareerEntrySchema]
    events: list[AppearanceSchema]


class PlayerSchema(PersonSchema):
    systems: list[CareerSchema]


@router.get(
    "/players",
    response={200: list[SearchHitSchema], **PROBLEMS},
    summary=gettext_noop("Search for players"),
    description=gettext_noop(
        "By any part of a Chinese name, by pinyin, initials or number. A masked player is found "
        "by number only. Results are not counted, and end at the 2,000th."
    ),
)
@paginate(UncountedPages, pass_parameter="paging")
def search(
    request: HttpRequest,
    q: Annotated[str, Query(max_length=LONGEST_QUERY, examples=["wxm"])],
    **kwargs: Any,
) -> FoundPage:
    paging = kwargs["paging"]
    results = search_public(q, paging.page, paging.page_size)
    hits = add_latest_ratings(results.players)
    items = [person_fields(hit.player) | {"ratings": hit.ratings} for hit in hits]
    return FoundPage(items, results.has_more)


@router.get(
    "/players/{id}",
    response={200: PlayerSchema, **PROBLEMS},
    summary=gettext_noop("One player, in every system"),
    description=gettext_noop(
        "`official` is the entry on the latest list. `expected` is what the pending results "
        "would give, and is not a rating yet. A merged record's number gives the record that was "
        "kept."
    ),
)
def player(
    request: HttpRequest, id: Annotated[str, Path(description=gettext_noop("Number"))]
) -> dict[str, Any]:
    found = find_player(id)
    if found is None:
        raise Http404
    careers = [_career_fields(career) for career in public_careers(found)]
    return person_fields(found) | {"systems": careers}


def _career_fields(career: PublicCareer) -> dict[str, Any]:
    events = [
        appearance._asdict() | {"result": result_fields(career.system, appearance.result)}
        for appearance in career.events
    ]
    return {
        "system": career.system,
        "official": career.current,
        "expected": _outlook_fields(career.outlook) if career.outlook else None,
        "history": career.entries,
        "events": events,
    }


def _outlook_fields(outlook: Outlook) -> dict[str, Any]:
    return {
        "list_date": outlook.list_date,
        "rating": outlook.expected.rating,
        "play_by": outlook.lapse.play_by if outlook.lapse else None,
    }
