"""The addresses of the register's pages."""

from django.urls import path

from desks.register import consent, duplicates, export, records
from desks.register.importing.views import import_opening_list, import_register

app_name = "register"
urlpatterns = [
    path("", records.search, name="search"),
    path("add/", records.add_player, name="add"),
    path("players/<str:number>/", records.player_record, name="player"),
    path("players/<str:number>/periods/", records.edit_periods, name="periods"),
    path("consent/", consent.record_consent, name="consent"),
    path("duplicates/", duplicates.review_duplicates, name="duplicates"),
    path("export/", export.export_register, name="export"),
    path("import/", import_register, name="import"),
    path("opening/<str:system>/", import_opening_list, name="opening"),
]
