from django.urls import include, path

from desks.arbiter import event, home
from desks.arbiter.editing import games, players
from desks.arbiter.identifying import views as who
from desks.arbiter.paperwork import views as papers
from desks.arbiter.seeding import views as seeding
from desks.arbiter.upload import views as uploading

app_name = "arbiter"

event_pages = [
    path("", event.event_page, name="event"),
    path("announcement/", home.announcement, name="announcement"),
    path("upload/", uploading.upload, name="upload-version"),
    path("facts/", event.facts, name="facts"),
    path("who/", who.who, name="who"),
    path("players/", players.players, name="players"),
    path("games/", games.games, name="games"),
    path("working/<int:no>/", event.working, name="working"),
    path("mend/", event.mend, name="mend"),
    path("discard/", event.discard, name="discard"),
    path("cancel/", event.cancel, name="cancel"),
    path("results/", papers.results_table, name="results"),
    path("fee-slip/", papers.fee_slip, name="fee-slip"),
    path("papers/<slug:kind>/", papers.paper, name="paper"),
    path("rules/", papers.rules, name="rules"),
    path("originals/<slug:digest>/", papers.original, name="original"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("announce/", home.announcement, name="announce"),
    path("upload/", uploading.upload, name="upload"),
    path("template/", papers.blank_template, name="template"),
    path("seeding/", seeding.seeding, name="seeding"),
    path("events/<int:pk>/", include(event_pages)),
]
