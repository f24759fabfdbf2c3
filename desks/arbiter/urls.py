"""The addresses of the arbiter's desk."""

from django.urls import include, path

from desks.arbiter import announcing, event, home
from desks.arbiter.editing.games import edit_games
from desks.arbiter.editing.players import edit_entrants
from desks.arbiter.entry_check import check_entries
from desks.arbiter.identifying.views import who_is_who
from desks.arbiter.paperwork import attachments, exports, printing
from desks.arbiter.seeding.views import seeding_list
from desks.arbiter.tournament.views import discard_drafts, tournament_page
from desks.arbiter.upload.views import upload_results

app_name = "arbiter"

event_pages = [
    path("", event.event_page, name="event"),
    path("announcement/", announcing.edit_announcement, name="announcement"),
    path("upload/", upload_results, name="upload-version"),
    path("facts/", event.save_facts, name="facts"),
    path("who/", who_is_who, name="who"),
    path("players/", edit_entrants, name="players"),
    path("games/", edit_games, name="games"),
    path("working/<int:no>/", event.working_page, name="working"),
    path("mend/", event.start_editing, name="start_editing"),
    path("discard/", event.discard, name="discard"),
    path("cancel/", event.cancel, name="cancel"),
    path("results/", printing.results_table, name="results"),
    path("fee-slip/", printing.fee_slip, name="fee-slip"),
    path("papers/<slug:kind>/", exports.export_report, name="paper"),
    path("rules/", attachments.event_rules, name="rules"),
    path("originals/<slug:digest>/", attachments.original_file, name="original"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("announce/", announcing.edit_announcement, name="announce"),
    path("upload/", upload_results, name="upload"),
    path("template/", exports.blank_template, name="template"),
    path("entries/", check_entries, name="entry_check"),
    path("seeding/", seeding_list, name="seeding"),
    path("tournaments/<int:pk>/", tournament_page, name="tournament"),
    path("tournaments/<int:pk>/discard/", discard_drafts, name="discard-tournament"),
    path("events/<int:pk>/", include(event_pages)),
]
