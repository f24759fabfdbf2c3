from django.urls import path

from publication.site import language

urlpatterns = [
    path("language/<str:code>/", language.switch, name="language"),
]
