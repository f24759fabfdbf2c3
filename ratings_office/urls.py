"""The root URLs and the error pages."""

from django.urls import include, path

from common.http import errors
from operations.health import healthz
from ratings_office.api import api

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

urlpatterns = [
    path("", include("website.urls")),  # First, since most requests are for it.
    path("healthz", healthz, name="healthz"),
    path("accounts/", include("accounts.login.urls")),
    path("api/v1/", api.urls),
    path("desk/status/", include("operations.urls")),
    path("desk/", include("desks.urls")),
]
