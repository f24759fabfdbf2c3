from django.urls import include, path

from website import language

urlpatterns = [
    path("language/<str:code>/", language.switch, name="language"),
    path("lists/", include("website.lists.urls")),
    path("rules/", include("website.rules.urls")),
    path("", include("website.page_urls")),
]
