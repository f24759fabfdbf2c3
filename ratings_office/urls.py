from django.urls import include, path

urlpatterns = [
    path("i18n/", include("django.conf.urls.i18n")),
    path("desk/", include("desks.urls")),
    path("", include("publication.urls")),
]
