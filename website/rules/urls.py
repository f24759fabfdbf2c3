"""The addresses of the rules pages."""

from django.urls import path

from website.rules import views

app_name = "rules"
urlpatterns = [
    path("", views.index, name="index"),
    path("<slug:system>/", views.system_rules, name="system"),
]
