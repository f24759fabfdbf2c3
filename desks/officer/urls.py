"""The addresses of the officer's desk, under /desk/officer/."""

from datetime import date

from django.urls import path, register_converter

from desks.officer.adjustments.views import adjustments_page
from desks.officer.amendments.views import amendments_page, download_preview, trial_page
from desks.officer.corrections import (
    entrants,
    events,
    history,
    merges,
    opening_entries,
    player_facts,
    search,
    unmerging,
)
from desks.officer.corrections.job_page import job_page
from desks.officer.fees import views as fees
from desks.officer.filings import filings_page
from desks.officer.inbox.queries import answered_queries_page, query_page
from desks.officer.inbox.reminders import remind
from desks.officer.inbox.views import folder_page, inbox, mark_fee_paid, masked_count
from desks.officer.lists import going_live, next_list, opening_list, sign_off, systems
from desks.officer.parallel.views import parallel_run
from desks.officer.past.views import check_upload_page, past_record_page
from desks.officer.review.bulk_approval import approve_together
from desks.officer.review.past_decisions import past_decisions_page
from desks.officer.review.views import review_page, working_page
from desks.officer.review.whole import tournament_review_page
from desks.officer.statistics.annual import annual_report_page
from desks.officer.statistics.health import health_page


class ListDateConverter:
    """Reads a list's date, such as 2025-04-01, from an address."""

    regex = r"\d{4}-\d\d-\d\d"
    to_python = staticmethod(date.fromisoformat)
    to_url = staticmethod(str)


register_converter(ListDateConverter, "list_date")

app_name = "officer"

urlpatterns = [
    path("", inbox, name="inbox"),
    path("inbox/<slug:slug>/", folder_page, name="folder"),
    path("masked/", masked_count, name="masked"),
    path("queries/answered/", answered_queries_page, name="answered_queries"),
    path("queries/<int:pk>/", query_page, name="query"),
    path("approve/", approve_together, name="approve_together"),
    path("events/<int:pk>/", review_page, name="review"),
    path("events/<int:pk>/all/", tournament_review_page, name="review_tournament"),
    path("events/<int:pk>/fee/", mark_fee_paid, name="fee"),
    path("events/<int:pk>/remind/", remind, name="remind"),
    path("fees/", fees.ledger_page, name="fees"),
    path("fees/events/<int:pk>/", fees.fee_account_page, name="fee_account"),
    path("fees/entries/<int:pk>/", fees.entry_page, name="fee_entry"),
    path("fees/entries/<int:pk>/receipt/", fees.receipt_page, name="fee_receipt"),
    path("filings/<slug:kind>/", filings_page, name="filings"),
    path("versions/<int:pk>/working/", working_page, name="working"),
    path("systems/", systems.all_systems, name="systems"),
    path("systems/<slug:system>/", systems.system_page, name="system"),
    path("systems/<slug:system>/live/", going_live.go_live, name="go_live"),
    path("systems/<slug:system>/opening/", opening_list.opening_list_page, name="opening_list"),
    path("systems/<slug:system>/adjustments/", adjustments_page, name="adjustments"),
    path("systems/<slug:system>/parallel/", parallel_run, name="parallel_run"),
    path("systems/<slug:system>/amendments/", amendments_page, name="amendments"),
    path("systems/<slug:system>/amendments/trial/", trial_page, name="trial"),
    path("systems/<slug:system>/health/", health_page, name="health"),
    path("statistics/", annual_report_page, name="annual_report"),
    path("systems/<slug:system>/past/", past_record_page, name="past_record"),
    path("systems/<slug:system>/past/check/", check_upload_page, name="check_past"),
    path("systems/<slug:system>/draft/", next_list.next_list_page, name="next_list"),
    path(
        "systems/<slug:system>/<list_date:day>.csv", systems.download_office_copy, name="download"
    ),
    path(
        "systems/<slug:system>/<list_date:day>/sign-off/", sign_off.sign_off_page, name="sign_off"
    ),
    path("corrections/", search.search_page, name="corrections"),
    path("corrections/history/", history.history_page, name="history"),
    path("corrections/check/", past_decisions_page, name="past_decisions"),
    path("corrections/jobs/<int:pk>/", job_page, name="job"),
    path("corrections/jobs/<int:pk>/changes.xlsx", download_preview, name="amendment_effect"),
    path("corrections/events/<int:pk>/", events.event_page, name="correct"),
    path("corrections/events/<int:pk>/entries/<int:no>/", entrants.entrant_page, name="entry"),
    path("corrections/events/<int:pk>/replace/", events.replace_report, name="replace"),
    path("corrections/events/<int:pk>/discard/", events.discard, name="discard"),
    path("corrections/events/<int:pk>/withdraw/", events.withdraw, name="withdraw"),
    path("corrections/players/<str:number>/", player_facts.correct_facts, name="correct_facts"),
    path(
        "corrections/openings/<slug:system>/<str:number>/",
        opening_entries.correct_opening,
        name="correct_opening",
    ),
    path("corrections/merge/", merges.merge_page, name="merge"),
    path("corrections/unmerge/<str:number>/", unmerging.unmerge_page, name="unmerge"),
]
