"""Version 1 of the API: joins the website's public half and the desks' half, which takes a token."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import ValidationError
from ninja.renderers import JSONRenderer

from common.findings import Refusal
from common.http.api import within_limit
from desks.api import router as submissions_router
from website.api import events, lists, players
from website.api.reference import Reference
from website.caching import public_page


class ReadableJSON(JSONRenderer):
    json_dumps_params = {"ensure_ascii": False}


api = NinjaAPI(
    title="Ratings Office",
    version="1",
    urls_namespace="api",
    renderer=ReadableJSON(),
    docs=Reference(),
    docs_decorator=public_page,
)
for router in lists.router, players.router, events.router:
    router.add_decorator(lambda view: within_limit(public_page(view)), mode="view")
    api.add_router("", router)
api.add_router("", submissions_router)


@api.exception_handler(Refusal)
def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return api.create_response(request, {"detail": str(refusal)}, status=400)


@api.exception_handler(Http404)
def not_found(request: HttpRequest, cause: Http404) -> HttpResponse:
    return api.create_response(
        request, {"detail": _("There is nothing at this address.")}, status=404
    )


@api.exception_handler(ValidationError)
def malformed(request: HttpRequest, cause: ValidationError) -> HttpResponse:
    faults = (f"{error['loc'][-1]}: {error['msg']}" for error in cause.errors)
    return api.create_response(request, {"detail": "; ".join(faults)}, status=422)
