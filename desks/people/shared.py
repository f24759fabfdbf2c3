"""What the pages about people share."""

from typing import Any

from django.conf import settings
from django.core.paginator import Page, Paginator
from django.http import HttpRequest

ROWS_A_PAGE = 50


def page_of(request: HttpRequest, rows: Any) -> Page:
    return Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get("page"))


def full_link(request: HttpRequest, path: str) -> str:
    """Returns the whole URL of a path, for someone to pass on."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
