from django.urls import include, path

from ratings_office import errors
from ratings_office.health import healthz

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("accounts/", include("accounts.urls")),
    path("desk/", include("desks.urls")),
    path("", include("publication.urls")),
]
