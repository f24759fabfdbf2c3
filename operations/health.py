"""The health check for a proxy or a container."""

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from common.db.migration_state import is_migrated


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Says whether the database is ready. Pages are served without Redis and mail."""
    try:
        state = "ok" if is_migrated() else "not migrated"
    except Error:
        state = "no database"
    return HttpResponse(state, content_type="text/plain", status=200 if state == "ok" else 503)
