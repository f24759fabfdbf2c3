"""The addresses of the register's pages."""

from functools import partial

from django.urls import path

from accounts.access import needs
from accounts.models import Permission
from desks.register import clubs, consent, duplicates, export, records, suspensions, transfers
from desks.register.importing.views import import_opening_list, import_register

register_page = partial(needs, Permission.REGISTER)

app_name = "register"
urlpatterns = [
    path("", register_page(records.search), name="search"),
    path("add/", register_page(records.add_player), name="add"),
    path("players/<str:number>/", register_page(records.player_record), name="player"),
    path("players/<str:number>/periods/", register_page(records.edit_periods), name="periods"),
    path("players/<str:number>/clubs/", register_page(records.edit_clubs), name="player_clubs"),
    path("players/<str:number>/suspend/", register_page(suspensions.suspend_page), name="suspend"),
    path(
        "players/<str:number>/suspensions/<int:pk>/",
        register_page(suspensions.suspend_page),
        name="suspension",
    ),
    path("players/<str:number>/annul/", register_page(suspensions.annul_page), name="annul"),
    path("transfers/", register_page(transfers.transfers_page), name="transfers"),
    path("transfers/<int:pk>/", register_page(transfers.answer_transfer), name="answer_transfer"),
    path("clubs/", register_page(clubs.find_clubs), name="clubs"),
    path("clubs/<int:pk>/", register_page(clubs.club_record), name="club"),
    path("consent/", register_page(consent.record_consent), name="consent"),
    path("duplicates/", register_page(duplicates.review_duplicates), name="duplicates"),
    path("duplicates/distinct/", register_page(duplicates.review_distinct_pairs), name="distinct"),
    path("export/", register_page(export.export_register), name="export"),
    path("import/", register_page(import_register), name="import"),
    path("opening/<str:system>/", register_page(import_opening_list), name="opening"),
]
