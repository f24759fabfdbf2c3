from django.urls import path

from desks.register import imports, records, upkeep

app_name = "register"
urlpatterns = [
    path("", records.search, name="search"),
    path("add/", records.add, name="add"),
    path("players/<str:number>/", records.player, name="player"),
    path("players/<str:number>/periods/", records.periods, name="periods"),
    path("consent/", upkeep.consent, name="consent"),
    path("duplicates/", upkeep.duplicates, name="duplicates"),
    path("export/", upkeep.export, name="export"),
    path("import/", imports.players, name="import"),
    path("opening/<str:system>/", imports.opening, name="opening"),
]
