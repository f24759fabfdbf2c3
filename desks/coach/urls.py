"""The addresses of a coach's pages, and of an officer's pages about rosters."""

from functools import partial

from django.urls import path

from accounts.access import needs
from accounts.models import Permission
from desks.coach import for_officers, views

register_page = partial(needs, Permission.REGISTER)

app_name = "coach"
urlpatterns = [
    path("coach/", views.show_roster, name="roster"),
    path("coach/roster.xlsx", views.download_roster, name="workbook"),
    path("coach/players/<str:number>/remove/", views.remove_pupil, name="remove"),
    path("register/rosters/", register_page(for_officers.list_rosters), name="rosters"),
    path(
        "register/rosters/<slug:key>/", register_page(for_officers.edit_roster), name="edit_roster"
    ),
    path(
        "register/players/<str:number>/rosters/",
        register_page(for_officers.player_rosters),
        name="player_rosters",
    ),
]
