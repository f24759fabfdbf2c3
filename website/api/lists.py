"""The API for lists, their revisions and their errata."""

import datetime
from typing import Annotated, Any, Literal

from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop
from ninja import Field, Path, Query, Router, Schema
from ninja.pagination import paginate
from pydantic import create_model

from players.facts.age_groups import AGE_GROUP
from rating_engine import RULEBOOKS
from ratings.systems import SystemCode
from website.api.paging import CountedPages, CountedPageSchema, Listing
from website.api.schemas import PROBLEMS, EventSchema, PersonSchema, person_fields
from website.lists.addresses import list_or_404
from website.lists.columns import COLUMNS, ListRow, Sex, Status
from website.lists.filters import VIEWS, parse_filter
from website.lists.history import PublicErratum, public_revisions, summarise_lists
from website.lists.public_list import Positions, archive_of

router = Router(tags=[gettext_noop("Lists")])

DATE_HELP = gettext_noop("The list's date, as 2025-02-01, or latest.")
ListDate = Annotated[str, Path(description=DATE_HELP, examples=["latest"])]


class SystemSchema(Schema):
    system: SystemCode
    title: str
    latest: datetime.date | None


class SystemsSchema(Schema):
    items: list[SystemSchema]


class ListSummarySchema(Schema):
    date: datetime.date
    is_opening: bool
    revision: int
    is_public: bool
    is_whole: bool
    players: int | None
    checksum: str | None


class ListQuery(Schema):
    sex: Sex | None = None
    region: str | None = Field(
        None, description=gettext_noop("A province, city or county, as 广东/深圳.")
    )
    age: str | None = Field(
        None,
        pattern=AGE_GROUP,
        description=gettext_noop("An age group is from U6 to U99, such as U9."),
    )
    title: str | None = None
    status: Status | None = None
    view: Literal[tuple(VIEWS)] | None = None  # type: ignore[valid-type]
    revision: int | None = Field(
        None, ge=1, description=gettext_noop("The original is 1; the latest by default.")
    )


_column_fields: dict[str, Any] = {column.name: (column.type, ...) for column in COLUMNS}
ListRowSchema: Any = create_model("ListRowSchema", __base__=PersonSchema, **_column_fields)


class ListPageSchema(CountedPageSchema):
    system: SystemCode
    date: datetime.date
    revision: int
    is_whole: bool
    checksum: str | None


class ListPages(CountedPages):
    Output = ListPageSchema


class RevisionSchema(Schema):
    number: int
    issued_at: datetime.datetime
    checksum: str
    cause: str
    event: EventSchema | None


class RevisionsSchema(Schema):
    items: list[RevisionSchema]


class EntryFiguresSchema(Schema):
    status: Status
    rating: int | None
    games: int
    last_played: datetime.date


class ErratumRowSchema(PersonSchema):
    before: EntryFiguresSchema | None
    after: EntryFiguresSchema | None


@router.get(
    "/lists",
    response={200: SystemsSchema, **PROBLEMS},
    summary=gettext_noop("Each system's latest list"),
)
def systems(request: HttpRequest) -> dict[str, Any]:
    items = []
    for system, rulebook in RULEBOOKS.items():
        latest = archive_of(system).find()
        latest_date = latest.date if latest else None
        items.append({"system": system, "title": gettext(rulebook.title), "latest": latest_date})
    return {"items": items}


@router.get(
    "/lists/{system}",
    response={200: list[ListSummarySchema], **PROBLEMS},
    summary=gettext_noop("Past lists"),
)
@paginate(CountedPages)
def archive(request: HttpRequest, system: SystemCode) -> Listing:
    return Listing(summarise_lists(archive_of(system.value)))


@router.get(
    "/lists/{system}/{date}",
    response={200: list[ListRowSchema], **PROBLEMS},
    summary=gettext_noop("One list"),
    description=gettext_noop(
        "Active players by rank, then inactive ones, then those whom it removed. `rank` is within "
        "the filter. A list that is not signed off in whole has only its public entries, and its "
        "checksum is with its revisions."
    ),
)
@paginate(ListPages)
def rating_list(
    request: HttpRequest, system: SystemCode, date: ListDate, query: Query[ListQuery]
) -> Listing:
    public_list = list_or_404(archive_of(system.value), date, query.revision)
    chosen = parse_filter(request.GET)

    def make_items(positions: Positions) -> list[dict[str, object]]:
        return [_row_fields(row) for row in public_list.rows(positions, chosen)]

    is_whole = public_list.publicity.is_whole
    list_fields = {
        "system": system,
        "date": public_list.date,
        "revision": public_list.revision.number,
        "is_whole": is_whole,
        "checksum": public_list.checksum if is_whole else None,
    }
    return Listing(public_list.select(chosen), make_items, list_fields)


def _row_fields(row: ListRow) -> dict[str, object]:
    return person_fields(row.player) | {column.name: column.value(row) for column in COLUMNS}


@router.get(
    "/lists/{system}/{date}/revisions",
    response={200: RevisionsSchema, **PROBLEMS},
    summary=gettext_noop("A list's revisions, each with its checksum"),
)
def revisions(request: HttpRequest, system: SystemCode, date: ListDate) -> dict[str, Any]:
    original = list_or_404(archive_of(system.value), date, revision=1)
    return {"items": public_revisions(original)}


@router.get(
    "/lists/{system}/{date}/revisions/{number}",
    response={200: list[ErratumRowSchema], **PROBLEMS},
    summary=gettext_noop("The entries that a revision changed"),
)
@paginate(CountedPages)
def erratum(request: HttpRequest, system: SystemCode, date: ListDate, number: int) -> Listing:
    changed = PublicErratum(list_or_404(archive_of(system.value), date, number))

    def make_items(player_ids: list[int]) -> list[dict[str, object]]:
        return [
            person_fields(row.player) | {"before": row.before, "after": row.after}
            for row in changed.rows(player_ids)
        ]

    return Listing(changed.player_ids, make_items)
