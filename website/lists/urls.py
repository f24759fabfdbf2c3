from django.urls import path, re_path

from website.lists import downloads, views

app_name = "lists"

LIST = r"^(?P<system>[\w-]+)/(?P<day>\d{4}-\d\d-\d\d|latest)"
EXTENSION = r"\.(?P<extension>csv|xlsx)$"

urlpatterns = [
    path("", views.index, name="index"),
    path("<slug:system>/", views.rating_list, name="latest"),
    re_path(f"{LIST}/$", views.rating_list, name="list"),
    path("<slug:system>/archive/", views.archive, name="archive"),
    re_path(f"{LIST}/revisions/$", views.revisions, name="revisions"),
    path("<slug:system>/<slug:day>/revisions/<int:number>/", views.erratum, name="erratum"),
    re_path(f"{LIST}{EXTENSION}", downloads.download, name="download"),
    re_path(
        f"{LIST}/swiss-manager{EXTENSION}",
        downloads.download,
        {"pairing": True},
        name="swiss-manager",
    ),
]
