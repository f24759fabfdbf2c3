from django.urls import include, path

from publication.site import language

urlpatterns = [
    path("language/<str:code>/", language.switch, name="language"),
    path("lists/", include("publication.lists.urls")),
    path("rules/", include("publication.rules.urls")),
    path("api/v1/", include("publication.api.urls")),
    path("", include("publication.site.urls")),
]
