"""The addresses of the pages that load an archive, under /desk/officer/."""

from django.urls import path

from desks.officer.archives.questions import questions_page
from desks.officer.archives.views import archive_page, archives_page

app_name = "archives"

urlpatterns = [
    path("systems/<slug:system>/archives/", archives_page, name="upload"),
    path("systems/archives/<int:pk>/", archive_page, name="archive"),
    path("systems/archives/<int:pk>/questions/", questions_page, name="questions"),
]
