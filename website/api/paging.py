"""Every long reply comes a page at a time."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Field, Schema

LARGEST_PAGE = 1000
LAST_PAGE = 1_000_000


class Paged(Schema):
    page: int
    page_size: int
    next: str | None


class Counted(Paged):
    count: int


class Paging(Schema):
    page: Annotated[int, Field(ge=1, le=LAST_PAGE)] = 1
    page_size: Annotated[int, Field(ge=1, le=LARGEST_PAGE)] = 100

    @property
    def span(self) -> slice:
        return slice((self.page - 1) * self.page_size, self.page * self.page_size)

    def describe(self, request: HttpRequest, has_more: bool) -> dict[str, object]:
        query = request.GET.copy()
        query["page"] = str(self.page + 1)
        following = f"{request.path}?{query.urlencode()}" if has_more else None
        return {"page": self.page, "page_size": self.page_size, "next": following}

    def counted(self, request: HttpRequest, count: int) -> dict[str, object]:
        return self.describe(request, self.span.stop < count) | {"count": count}
