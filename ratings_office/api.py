"""Version 1 of the API: the website's public half, and the desks' half, which needs a token."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import ValidationError
from ninja.renderers import JSONRenderer

from common.findings import Refusal
from common.http.api import api_rate_limited
from desks.api import router as submissions_router
from website.api import events, lists, players, rules
from website.api.reference import ReferencePage
from website.caching import View, public_page


class ReadableJSON(JSONRenderer):
    """Writes Chinese as it is, not as escapes."""

    json_dumps_params = {"ensure_ascii": False}


def _limit_and_cache(view: View) -> View:
    """The limit is outermost, so that replies from the cache count towards it."""
    return api_rate_limited(public_page(view))


api = NinjaAPI(
    title="Ratings Office",
    version="1",
    urls_namespace="api",
    renderer=ReadableJSON(),
    docs=ReferencePage(),
    docs_decorator=public_page,
)
for router in (lists.router, players.router, events.router, rules.router):
    router.add_decorator(_limit_and_cache, mode="view")
    api.add_router("", router)
api.add_router("", submissions_router)


@api.exception_handler(Refusal)
def reply_refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return api.create_response(request, {"detail": str(refusal)}, status=400)


@api.exception_handler(Http404)
def reply_not_found(request: HttpRequest, cause: Http404) -> HttpResponse:
    detail = _("There is nothing at this address.")
    return api.create_response(request, {"detail": detail}, status=404)


@api.exception_handler(ValidationError)
def reply_malformed(request: HttpRequest, cause: ValidationError) -> HttpResponse:
    faults = []
    for error in cause.errors:
        *_outer_names, field = error["loc"]
        faults.append(f"{field}: {error['msg']}")
    return api.create_response(request, {"detail": "; ".join(faults)}, status=422)
