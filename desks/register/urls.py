"""The addresses of the register's pages."""

from functools import partial

from django.urls import path

from accounts.access import needs
from accounts.models import Permission
from desks.register import clubs, consent, duplicates, export, records
from desks.register.importing.views import import_opening_list, import_register

register_page = partial(needs, Permission.REGISTER)

app_name = "register"
urlpatterns = [
    path("", register_page(records.search), name="search"),
    path("add/", register_page(records.add_player), name="add"),
    path("players/<str:number>/", register_page(records.player_record), name="player"),
    path("players/<str:number>/periods/", register_page(records.edit_periods), name="periods"),
    path("players/<str:number>/clubs/", register_page(records.edit_clubs), name="player_clubs"),
    path("clubs/", register_page(clubs.find_clubs), name="clubs"),
    path("clubs/<int:pk>/", register_page(clubs.club_record), name="club"),
    path("consent/", register_page(consent.record_consent), name="consent"),
    path("duplicates/", register_page(duplicates.review_duplicates), name="duplicates"),
    path("duplicates/distinct/", register_page(duplicates.review_distinct_pairs), name="distinct"),
    path("export/", register_page(export.export_register), name="export"),
    path("import/", register_page(import_register), name="import"),
    path("opening/<str:system>/", register_page(import_opening_list), name="opening"),
]
