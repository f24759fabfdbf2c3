from datetime import date

from django.urls import path, register_converter

from desks.officer import inbox, reviewing, signing, systems, upcoming
from desks.officer.corrections import events, history, merging, players, previewing


class ListDate:
    regex = r"\d{4}-\d\d-\d\d"
    to_python = staticmethod(date.fromisoformat)
    to_url = staticmethod(str)


register_converter(ListDate, "list_date")

app_name = "officer"

urlpatterns = [
    path("", inbox.inbox, name="inbox"),
    path("inbox/<slug:slug>/", inbox.tray, name="tray"),
    path("masked/", inbox.masked, name="masked"),
    path("queries/<int:pk>/", inbox.query, name="query"),
    path("approve/", reviewing.approve_together, name="approve_together"),
    path("events/<int:pk>/", reviewing.review, name="review"),
    path("events/<int:pk>/fee/", inbox.fee, name="fee"),
    path("versions/<int:pk>/working/", reviewing.working, name="working"),
    path("systems/", systems.systems, name="systems"),
    path("systems/<slug:system>/", systems.system, name="system"),
    path("systems/<slug:system>/live/", upcoming.go_live, name="go_live"),
    path("systems/<slug:system>/draft/", upcoming.draft, name="draft"),
    path("systems/<slug:system>/<list_date:day>.csv", systems.download, name="download"),
    path("systems/<slug:system>/<list_date:day>/sign-off/", signing.sign_off_page, name="sign_off"),
    path("corrections/", history.find, name="corrections"),
    path("corrections/history/", history.history, name="history"),
    path("corrections/jobs/<int:pk>/", previewing.job_page, name="job"),
    path("corrections/events/<int:pk>/", events.correct, name="correct"),
    path("corrections/events/<int:pk>/entries/<int:no>/", events.entry, name="entry"),
    path("corrections/events/<int:pk>/replace/", events.replace, name="replace"),
    path("corrections/events/<int:pk>/discard/", events.discard, name="discard"),
    path("corrections/events/<int:pk>/withdraw/", events.withdraw, name="withdraw"),
    path("corrections/players/<str:number>/", players.mend_facts, name="mend_facts"),
    path(
        "corrections/openings/<slug:system>/<str:number>/",
        players.mend_opening,
        name="mend_opening",
    ),
    path("corrections/merge/", merging.merge, name="merge"),
]
