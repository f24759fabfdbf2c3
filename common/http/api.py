"""What both halves of the API share: the rate limit, and the shape of a refusal."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils.translation import gettext as _
from ninja import Schema

from common.http.rate_limits import View, seconds_to_wait

REQUESTS_A_MINUTE = 3000


class Problem(Schema):
    detail: str


def api_rate_limited(view: View) -> View:
    """Makes an API view answer 429 once the client is past the API's limit."""

    @wraps(view)
    def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        seconds = seconds_to_wait(request, "api", REQUESTS_A_MINUTE, per_seconds=60)
        if not seconds:
            return view(request, *args, **kwargs)
        detail = _("Too many requests. Try again in %(seconds)s seconds.") % {"seconds": seconds}
        return JsonResponse({"detail": detail}, status=429, headers={"Retry-After": str(seconds)})

    return limited
