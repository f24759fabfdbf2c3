"""The lists, their revisions and their errata."""

import datetime
from typing import Annotated, Any, Literal

from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop
from ninja import Field, Path, Query, Router, Schema

from rating_engine import RULEBOOKS
from ratings.systems import SystemCode
from website.api.paging import Counted, Paging
from website.api.schemas import PROBLEMS, Event, Person, Status, person
from website.lists.addresses import shown_or_404
from website.lists.filters import AGE_GROUPS, VIEWS, parse_filter
from website.lists.history import amendments, archive_of, erratum_of, versions_of
from website.lists.public_list import shelf_of

router = Router(tags=[gettext_noop("Lists")])

Day = Annotated[
    str,
    Path(
        description=gettext_noop("The list's date, as 2025-02-01, or latest."), examples=["latest"]
    ),
]


class SystemSummary(Schema):
    system: SystemCode
    title: str
    latest: datetime.date | None


class Systems(Schema):
    items: list[SystemSummary]


class ListSummary(Schema):
    date: datetime.date
    is_opening: bool
    revision: int
    is_public: bool
    is_whole: bool
    players: int | None
    checksum: str | None


class Archive(Counted):
    items: list[ListSummary]


class Narrowing(Schema):
    sex: Literal["M", "F"] | None = None
    region: str | None = Field(
        None, description=gettext_noop("A province, city or county, as 广东/深圳.")
    )
    age: Literal[tuple(AGE_GROUPS)] | None = None  # type: ignore[valid-type]
    title: str | None = None
    status: Status | None = None
    view: Literal[tuple(VIEWS)] | None = None  # type: ignore[valid-type]
    revision: int | None = Field(
        None, ge=1, description=gettext_noop("The original is 1; the latest by default.")
    )


class ListRow(Person):
    rank: int | None
    overall_rank: int | None
    rating: int | None
    previous: int | None
    change: int | None
    games: int
    last_played: datetime.date
    status: Status
    is_new: bool


class RatingList(Counted):
    system: SystemCode
    date: datetime.date
    revision: int
    is_whole: bool
    checksum: str | None
    items: list[ListRow]


class Revision(Schema):
    number: int
    issued_at: datetime.datetime
    checksum: str
    cause: str
    event: Event | None


class Revisions(Schema):
    items: list[Revision]


class Figures(Schema):
    status: Status
    rating: int | None
    games: int
    last_played: datetime.date


class Amendment(Person):
    before: Figures | None
    after: Figures | None


class Erratum(Counted):
    items: list[Amendment]


@router.get(
    "/lists", response={200: Systems, **PROBLEMS}, summary=gettext_noop("Each system's latest list")
)
def systems(request: HttpRequest) -> dict[str, Any]:
    latest = {system: shelf_of(system).find() for system in RULEBOOKS}
    items = [
        {"system": system, "title": gettext(RULEBOOKS[system].title), "latest": each and each.date}
        for system, each in latest.items()
    ]
    return {"items": items}


@router.get(
    "/lists/{system}", response={200: Archive, **PROBLEMS}, summary=gettext_noop("Past lists")
)
def archive(request: HttpRequest, system: SystemCode, paging: Query[Paging]) -> dict[str, Any]:
    lists = archive_of(shelf_of(system.value))
    return paging.counted(request, len(lists)) | {"items": lists[paging.span]}


@router.get(
    "/lists/{system}/{date}",
    response={200: RatingList, **PROBLEMS},
    summary=gettext_noop("One list"),
    description=gettext_noop(
        "Active players by rank, then inactive ones, then those whom it removed. `rank` is within the filter. "
        "A list that is not signed off in whole has only its public entries, and its checksum is with its revisions."
    ),
)
def rating_list(
    request: HttpRequest,
    system: SystemCode,
    date: Day,
    narrowing: Query[Narrowing],
    paging: Query[Paging],
) -> dict[str, Any]:
    shown = shown_or_404(shelf_of(system.value), date, str(narrowing.revision or ""))
    chosen = parse_filter(request.GET)
    positions, is_whole = shown.select(chosen), shown.publicity.is_whole
    return paging.counted(request, len(positions)) | {
        "system": system,
        "date": shown.date,
        "revision": shown.revision.number,
        "is_whole": is_whole,
        "checksum": shown.checksum if is_whole else None,
        "items": [
            row._asdict() | person(row.player) for row in shown.rows(positions[paging.span], chosen)
        ],
    }


@router.get(
    "/lists/{system}/{date}/revisions",
    response={200: Revisions, **PROBLEMS},
    summary=gettext_noop("A list's revisions, each with its checksum"),
)
def revisions(request: HttpRequest, system: SystemCode, date: Day) -> dict[str, Any]:
    return {"items": versions_of(shown_or_404(shelf_of(system.value), date, "1"))}


@router.get(
    "/lists/{system}/{date}/revisions/{number}",
    response={200: Erratum, **PROBLEMS},
    summary=gettext_noop("The entries that a revision changed"),
)
def erratum(
    request: HttpRequest, system: SystemCode, date: Day, number: int, paging: Query[Paging]
) -> dict[str, Any]:
    changes = erratum_of(shown_or_404(shelf_of(system.value), date, str(number)))
    items = [each._asdict() | person(each.player) for each in amendments(changes[paging.span])]
    return paging.counted(request, len(changes)) | {"items": items}
