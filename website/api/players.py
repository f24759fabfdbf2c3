"""Searching for players, and one player's ratings."""

import datetime
from typing import Annotated, Any, Literal

from django.http import Http404, HttpRequest
from django.utils.translation import gettext_noop
from ninja import Path, Query, Router, Schema

from players.search.finding import LONGEST_QUERY, search_public
from ratings.systems import SystemCode
from website.api.paging import Paged, Paging
from website.api.schemas import PROBLEMS, Event, Outcome, Person, Status, outcome, person
from website.players.public_career import PublicCareer, find_player, profiles_of
from website.players.search import with_ratings

router = Router(tags=[gettext_noop("Players")])


class FoundPlayer(Person):
    ratings: dict[str, int]


class Found(Paged):
    items: list[FoundPlayer]


class Entry(Schema):
    date: datetime.date
    status: Status | Literal["withheld"]
    rating: int | None
    change: int | None
    games: int | None
    last_played: datetime.date | None
    is_new: bool


class Appearance(Schema):
    event: Event
    no: int
    pending: bool
    provisional: bool
    result: Outcome | None


class Expectation(Schema):
    list_date: datetime.date
    rating: int | None
    play_by: datetime.date | None


class Record(Schema):
    system: SystemCode
    official: Entry | None
    expected: Expectation | None
    history: list[Entry]
    events: list[Appearance]


class Player(Person):
    systems: list[Record]


@router.get(
    "/players",
    response={200: Found, **PROBLEMS},
    summary=gettext_noop("Search for players"),
    description=gettext_noop(
        "By any part of a Chinese name, by pinyin, initials or number. A masked player is found by number only. "
        "Results are not counted, and end at the 2,000th."
    ),
)
def search(
    request: HttpRequest,
    q: Annotated[str, Query(max_length=LONGEST_QUERY, examples=["wxm"])],
    paging: Query[Paging],
) -> dict[str, Any]:
    results = search_public(q, paging.page, paging.page_size)
    items = [
        person(each.player) | {"ratings": each.ratings} for each in with_ratings(results.players)
    ]
    return paging.describe(request, results.has_more) | {"items": items}


@router.get(
    "/players/{id}",
    response={200: Player, **PROBLEMS},
    summary=gettext_noop("One player, in every system"),
    description=gettext_noop(
        "`official` is the entry on the latest list. `expected` is what the pending results would give, and is not "
        "a rating yet. A merged record's number gives the record that was kept."
    ),
)
def player(
    request: HttpRequest, id: Annotated[str, Path(description=gettext_noop("Number"))]
) -> dict[str, Any]:
    if not (found := find_player(id)):
        raise Http404
    return person(found) | {"systems": [_record(profile) for profile in profiles_of(found)]}


def _record(profile: PublicCareer) -> dict[str, Any]:
    outlook = profile.outlook
    expected = outlook and {
        "list_date": outlook.list_date,
        "rating": outlook.expected.rating,
        "play_by": outlook.lapse and outlook.lapse.play_by,
    }
    return {
        "system": profile.system,
        "official": profile.current,
        "expected": expected,
        "history": profile.entries,
        "events": [
            each._asdict() | {"result": outcome(profile.system, each.result)}
            for each in profile.events
        ],
    }
