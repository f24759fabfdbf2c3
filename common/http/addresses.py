"""The office's own address, for paper and mail."""

from django.conf import settings
from django.http import HttpRequest


def site_address(request: HttpRequest) -> str:
    """Returns the address that people use, without a last slash."""
    return settings.SITE_URL or request.build_absolute_uri("/").rstrip("/")
