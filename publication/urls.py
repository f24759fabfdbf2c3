from django.urls import include, path

from publication.site import language

urlpatterns = [
    path("language/<str:code>/", language.switch, name="language"),
    path("", include("publication.site.urls")),
]
