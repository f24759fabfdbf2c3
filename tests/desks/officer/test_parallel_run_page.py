"""The page of a parallel run, from the upload to a list on which all agree."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from common.spreadsheets.reading import read_sheets
from publication.corrections.requests import Adjust
from publication.models import CorrectionJob
from tests.conftest import client_of, make_user
from tests.office import (
    AMATEUR,
    DRAUGHTS,
    approved,
    correct,
    day,
    issue,
    open_with,
    ratings_on,
    register,
    report_of,
)

pytestmark = pytest.mark.django_db(transaction=True)
APRIL = "2025-04-01"
# A, B and C are as under `expectation=game`. D has another figure, E is left out, and N is new.
THEIRS = {"A": 1510, "B": 1499, "C": 1891, "D": 1555, "N": 1400}


@pytest.fixture(autouse=True)
def _one_event():
    open_with(AMATEUR, "2025-02-01", A=1500, B=1504, C=1900, D=1500, E=1500)
    register("N")
    approved(report_of(AMATEUR, "2025-03-01", "A-B:1 A-C:1"))


def upload(client, ratings, system=AMATEUR, dated=APRIL):
    table = "\n".join(["id,rating", *(f"{number},{each}" for number, each in ratings.items())])
    answers = {"list_date": dated, "file": SimpleUploadedFile("ours.csv", table.encode())}
    return client.post(f"/desk/officer/systems/{system}/parallel/", answers, follow=True)


def press(client, page, button):
    answers = {"adopt": button, "seen": page.context["comparison"].token, "reason": "As published"}
    return client.post(page.context["address"], answers, follow=True)


def adopt(client, page, button):
    """Previews and confirms, and follows the link back to the comparison."""
    preview = press(client, page, button)
    seen = {"seen": preview.context["outcome"].token}
    made = client.post(preview.request["PATH_INFO"], seen, follow=True)
    assert f'href="{page.context["address"]}"' in made.text
    return client.get(page.context["address"])


@pytest.mark.parametrize("is_issued", [True, False])
def test_adopting_a_reading_and_then_the_figures_makes_all_agree(officer_client, is_issued):
    if is_issued:
        issue(AMATEUR, APRIL)
    page = upload(officer_client, THEIRS | {"A": 1514})
    assert "2 of 6 agree" in page.text
    assert "From each opponent in turn" in page.text
    assert "Agrees under “How the expected score is found: From each" in page.text
    assert "Open of 2025-03-01" in page.text
    assert ("not issued yet" in page.text) != is_issued

    page = adopt(officer_client, page, "0")
    assert "3 of 6 agree" in page.text
    page = adopt(officer_client, page, "figures")
    assert "All 5 agree" in page.text
    issue(AMATEUR, APRIL)
    assert ratings_on(AMATEUR, APRIL) == THEIRS | {"A": 1514, "E": None}


def test_figures_that_cannot_be_adopted_are_named_and_the_rest_are_adopted(officer_client):
    open_with(DRAUGHTS, "2025-01-01", A=2100, B=2100)
    issue(DRAUGHTS, "2025-07-01")
    page = upload(officer_client, {"A": 1990, "B": 2110, "X": 2200}, DRAUGHTS, "2025-07-01")
    assert "not in the register: 1. They include: X." in page.text
    assert "cannot be adopted: 1. They include: A." in page.text
    page = adopt(officer_client, page, "figures")
    assert "1 of 3 agree" in page.text
    assert ratings_on(DRAUGHTS, "2025-07-01") == {"A": 2100, "B": 2110}


def test_nothing_is_adopted_from_a_comparison_that_history_has_overtaken(officer_client):
    page = upload(officer_client, THEIRS)
    correct(Adjust(AMATEUR, day(APRIL), ratings={"D": 1600}))
    again = press(officer_client, page, "figures")
    assert "have changed since this comparison" in again.text
    assert "(-45)" in again.text
    assert not CorrectionJob.objects.exists()


def test_the_differences_download_as_excel(officer_client):
    page = upload(officer_client, THEIRS)
    download = officer_client.get(page.context["address"] + "&excel=1")
    [sheet] = read_sheets(b"".join(download.streaming_content))
    assert ["D", "Player D", "1555", "1500", "55"] in [list(row[:5]) for row in sheet.rows]


def test_a_faulty_file_is_refused_beside_the_form(officer_client):
    page = upload(officer_client, {"A": "15o0"})
    assert "Nothing was compared" in page.text
    assert f'value="{APRIL}" selected' in page.text


def test_an_upload_is_only_for_the_officer_who_made_it(officer_client):
    address = upload(officer_client, THEIRS).context["address"]
    other = client_of(make_user("second", "officer")).get(address, follow=True)
    assert "no longer kept" in other.text
