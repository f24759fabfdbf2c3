"""The addresses of the logged-in pages, under /desk/."""

from django.urls import include, path

from desks.jobs import job_progress
from desks.people.own_account import desk

urlpatterns = [
    path("", desk, name="desk"),
    path("jobs/<slug:job_id>/", job_progress, name="job"),
    path("", include("desks.people.urls")),
    path("arbiter/", include("desks.arbiter.urls")),
    path("", include("desks.coach.urls")),
    path("officer/", include("desks.officer.urls")),
    path("officer/", include("desks.officer.archives.urls")),
    path("families/", include("desks.families.urls")),
    path("register/", include("desks.register.urls")),
]
