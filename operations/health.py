from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from common.db.migration_state import is_migrated


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Redis and mail are not asked: pages are served without them."""
    try:
        state = "ok" if is_migrated() else "not migrated"
    except Error:
        state = "no database"
    return HttpResponse(state, content_type="text/plain", status=200 if state == "ok" else 503)
