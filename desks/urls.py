from django.urls import include, path

urlpatterns = [
    path("arbiter/", include("desks.arbiter.urls")),
    path("officer/", include("desks.officer.urls")),
]
