"""Re-dating and discarding an opening list."""

import pytest
from django.db import IntegrityError, connection, transaction
from django.urls import reverse

from accounts.actors import COMMAND_LINE
from accounts.models import AuditEntry
from common.findings import Refusal
from publication.corrections.requests import Merge, Unmerge
from publication.models import Correction, Erratum, SignOff
from publication.opening_list import discard_opening_list, redate_opening_list
from publication.sign_off import sign_off
from publication.verification import verify
from ratings.models import Approval, DiscardPermit, RatingList
from ratings.storage.lists import find_revision
from ratings.storage.results import read_results
from tests.conftest import authority_at
from tests.office import (
    AMATEUR,
    LOCAL,
    approved,
    correct,
    day,
    issue,
    open_with,
    ratings_on,
    report_of,
    rows_on,
)

pytestmark = pytest.mark.django_db


def redate(dated):
    redate_opening_list(COMMAND_LINE, AMATEUR, find_revision(AMATEUR).pk, day(dated), "mistyped")


def discard(system=AMATEUR):
    discard_opening_list(COMMAND_LINE, system, find_revision(system).pk, "wrong file")


def test_a_new_date_moves_the_assumed_dates_and_nothing_else():
    open_with(
        AMATEUR, "2015-02-01", A=1600, B=(1700, 9, day("2024-05-05")), C=(1800, 9, None, True)
    )
    redate("2025-02-01")
    assert RatingList.objects.get().date == day("2025-02-01")
    assert rows_on(AMATEUR, "2025-02-01") == {
        "A": ("active", 1600, 30, day("2025-02-01")),
        "B": ("active", 1700, 9, day("2024-05-05")),
        "C": ("inactive", 1800, 9, day("2023-01-31")),
    }
    assert AuditEntry.objects.get(action="redate-opening").reason == "mistyped"
    assert verify() == []


def test_an_earlier_date_moves_a_pending_event_to_its_own_list():
    open_with(AMATEUR, "2025-08-01", A=1600, B=1600)
    approval = approved(report_of(AMATEUR, "2025-02-10", "A-B:1"))
    assert approval.list_date > day("2025-08-01")
    redate("2025-02-01")
    assert Approval.objects.get().list_date == day("2025-04-01")
    issue(AMATEUR, "2025-04-01")
    assert ratings_on(AMATEUR, "2025-04-01")["A"] > 1600
    assert verify() == []


def test_a_date_in_the_future_or_after_an_approved_event_is_refused():
    open_with(AMATEUR, "2025-02-01", A=1600, B=1600)
    approved(report_of(AMATEUR, "2025-02-10", "A-B:1"))
    with pytest.raises(Refusal, match="began before"):
        redate("2025-03-01")
    with pytest.raises(Refusal, match="future"):
        redate("2999-01-01")


def test_discarding_recalculates_pending_events_and_frees_the_date():
    open_with(AMATEUR, "2025-02-01", A=1600, B=1600)
    approval = approved(report_of(AMATEUR, "2025-02-10", "A-B:1"))
    discard()
    assert not RatingList.objects.exists()
    assert read_results(approval.pk)[0].rating != 1600
    assert AuditEntry.objects.get(action="discard-opening").reason == "wrong file"
    assert verify() == []
    open_with(AMATEUR, "2025-02-01", A=1900, B=1600)
    assert read_results(approval.pk)[0].rating == 1900
    assert verify() == []


def test_a_discarded_list_takes_its_errata_and_sign_offs_and_never_comes_back():
    open_with(LOCAL, "2025-01-01", A=1400, B=1500)
    sign_off(COMMAND_LINE, LOCAL, day("2025-01-01"), authority_at(""))
    correct(Merge(keep="A", drop="B"))
    assert Erratum.objects.exists()
    discard(LOCAL)
    assert not (Erratum.objects.exists() or SignOff.objects.exists())
    open_with(LOCAL, "2025-01-01", A=1300)
    correct(Unmerge(Correction.objects.get().pk))
    assert ratings_on(LOCAL, "2025-01-01") == {"A": 1300}


def test_once_a_list_follows_neither_the_action_nor_the_database_allows_it():
    open_with(AMATEUR, "2025-02-01", A=1600)
    issue(AMATEUR, "2025-04-01")
    with pytest.raises(Refusal, match="already issued"):
        discard()
    with pytest.raises(Refusal, match="already issued"):
        redate("2025-01-01")
    for rating_list in RatingList.objects.all():
        DiscardPermit.objects.create(list_id=rating_list.pk)
    assert_nothing_can_be_deleted()


def test_a_lone_opening_list_is_guarded_without_a_permit():
    open_with(AMATEUR, "2025-02-01", A=1600)
    redate("2025-01-01")
    assert_nothing_can_be_deleted()


def assert_nothing_can_be_deleted():
    for table in ("ratings_listentry", "ratings_revision", "ratings_ratinglist"):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            connection.cursor().execute(f"DELETE FROM {table}")


def test_the_page_changes_the_public_list_and_refuses_a_stale_form(officer_client, client):
    seen = open_with(AMATEUR, "2015-02-01", A=1600).pk
    address = reverse("officer:opening_list", args=[AMATEUR])
    assert address in officer_client.get(reverse("officer:system", args=[AMATEUR])).text
    old = reverse("lists:list", args=[AMATEUR, day("2015-02-01")])
    assert client.get(old).status_code == 200

    form = {"seen": seen, "reason": "mistyped"}
    officer_client.post(address, form | {"redate": "", "day": "2025-02-01"})
    assert client.get(old).status_code == 404
    assert "has changed" in officer_client.post(address, form | {"discard": ""}, follow=True).text
    officer_client.post(address, form | {"discard": "", "seen": find_revision(AMATEUR).pk})
    assert not RatingList.objects.exists()
