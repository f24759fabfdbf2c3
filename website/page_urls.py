from django.urls import path

from website import home, queries
from website.calculator import views as calculator
from website.events import views as event_pages
from website.players import views as player_pages

app_name = "site"

urlpatterns = [
    path("", home.home, name="home"),
    path("players/", home.search, name="search"),
    path("players/<str:number>/", player_pages.player, name="player"),
    path(
        "players/<str:number>/certificate/<slug:system>/<slug:day>/",
        player_pages.certificate,
        name="certificate",
    ),
    path("players/<str:number>/query/", queries.new_query, name="new_query"),
    path("queries/", queries.follow_query, name="find_query"),
    path("queries/<slug:reference>/", queries.follow_query, name="query"),
    path("tournaments/", event_pages.events, name="events"),
    path("tournaments/<int:pk>/", event_pages.event, name="event"),
    path("tournaments/<int:pk>/<int:no>/", event_pages.working, name="working"),
    path("calculator/", calculator.calculator, name="calculator"),
]
