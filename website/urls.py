"""The addresses of the public site."""

from django.urls import include, path

from website.annual_report import annual_report
from website.calculator.views import calculator
from website.entry_check import check_entries
from website.events.views import event, events, working
from website.families.urls import private_pages, visitors_pages
from website.home import home, search
from website.language import switch_language
from website.logo import logo
from website.players.certificates import certificate
from website.players.opponents import head_to_head_page, opponents_page
from website.players.views import player
from website.privacy import privacy_notice
from website.queries import follow_query, new_query

site_pages = [
    path("", home, name="home"),
    path("players/", search, name="search"),
    path("players/<str:number>/", player, name="player"),
    path(
        "players/<str:number>/certificate/<slug:system>/<slug:day>/",
        certificate,
        name="certificate",
    ),
    path("players/<str:number>/opponents/", opponents_page, name="opponents"),
    path("players/<str:number>/opponents/<str:other>/", head_to_head_page, name="head_to_head"),
    path("players/<str:number>/query/", new_query, name="new_query"),
    path("queries/", follow_query, name="find_query"),
    path("queries/<slug:reference>/", follow_query, name="query"),
    path("tournaments/", events, name="events"),
    path("tournaments/<int:pk>/", event, name="event"),
    path("tournaments/<int:pk>/<int:no>/", working, name="working"),
    path("entries/", check_entries, name="entry_check"),
    path("privacy/", privacy_notice, name="privacy"),
    path("statistics/", annual_report, name="annual_report"),
    path("calculator/", calculator, name="calculator"),
]

urlpatterns = [
    path("language/<str:code>/", switch_language, name="language"),
    path("logo/<slug:digest>.png", logo, name="logo"),
    path("family/", include((private_pages, "family"))),
    path("families/", include((visitors_pages, "families"))),
    path("lists/", include("website.lists.urls")),
    path("rules/", include("website.rules.urls")),
    path("", include((site_pages, "site"))),
]
