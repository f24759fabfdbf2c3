"""The API's pagination: django-ninja's numbered pages, with the address of the next one."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from django.http import HttpRequest
from ninja import Field, Schema
from ninja.pagination import PageNumberPagination

DEFAULT_PAGE_SIZE = 100
LARGEST_PAGE = 1000
LAST_PAGE = 1_000_000


class PageQuery(Schema):
    page: int = Field(1, ge=1, le=LAST_PAGE)
    page_size: int = Field(DEFAULT_PAGE_SIZE, ge=1, le=LARGEST_PAGE)


class PageSchema(Schema):
    page: int
    page_size: int
    next: str | None


class CountedPageSchema(PageSchema):
    count: int


class Listing(NamedTuple):
    """What a paginated view returns. Only the page that is asked for is turned into items."""

    source: Any  # A sequence or a queryset.
    make_items: Callable[[Any], Iterable[object]] = list
    other_fields: Mapping[str, object] = {}


class CountedPages(PageNumberPagination):
    """Paginates a view that returns a `Listing`."""

    Input: Any = PageQuery
    Output: Any = CountedPageSchema

    def __init__(self, **options: Any) -> None:
        super().__init__(max_page_size=LARGEST_PAGE, **options)

    def paginate_queryset(
        self, queryset: Any, pagination: Any, request: HttpRequest, **params: Any
    ) -> dict[str, Any]:
        listing: Listing = queryset
        page = super().paginate_queryset(listing.source, pagination, request)
        has_more = pagination.page * pagination.page_size < page["count"]
        return {
            **_describe_page(request, pagination, has_more),
            **listing.other_fields,
            "count": page["count"],
            "items": listing.make_items(page["items"]),
        }


class FoundPage(NamedTuple):
    items: Iterable[object]
    has_more: bool


class UncountedPages(PageNumberPagination):
    """Paginates a view that finds its own page, as a search does, and returns a `FoundPage`."""

    Input: Any = PageQuery
    Output: Any = PageSchema

    def paginate_queryset(
        self, queryset: Any, pagination: Any, request: HttpRequest, **params: Any
    ) -> dict[str, Any]:
        found: FoundPage = queryset
        return {**_describe_page(request, pagination, found.has_more), "items": found.items}


def _describe_page(request: HttpRequest, asked: PageQuery, has_more: bool) -> dict[str, object]:
    query = request.GET.copy()
    query["page"] = str(asked.page + 1)
    next_address = f"{request.path}?{query.urlencode()}" if has_more else None
    return {"page": asked.page, "page_size": asked.page_size, "next": next_address}
