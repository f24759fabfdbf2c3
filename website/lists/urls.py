"""The addresses under /lists/."""

from django.urls import path, re_path

from website.lists import downloads, views
from website.sharing.views import frame_page, share_page

app_name = "lists"

LIST = r"^(?P<system>[\w-]+)/(?P<day>\d{4}-\d\d-\d\d|latest)"
EXTENSION = r"\.(?P<extension>csv|xlsx)$"

urlpatterns = [
    path("", views.index_page, name="index"),
    path("<slug:system>/", views.list_page, name="latest"),
    re_path(f"{LIST}/$", views.list_page, name="list"),
    path("<slug:system>/archive/", views.archive_page, name="archive"),
    re_path(f"{LIST}/revisions/$", views.revisions_page, name="revisions"),
    path("<slug:system>/<slug:day>/revisions/<int:number>/", views.erratum_page, name="erratum"),
    re_path(f"{LIST}/share/$", share_page, name="share"),
    re_path(f"{LIST}/frame/$", frame_page, name="frame"),
    re_path(f"{LIST}{EXTENSION}", downloads.download, name="download"),
    re_path(
        f"{LIST}/swiss-manager{EXTENSION}",
        downloads.download,
        {"for_pairing": True},
        name="swiss-manager",
    ),
]
