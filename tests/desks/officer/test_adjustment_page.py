"""The national office's page of adjustments, and what the public then sees."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.office import AMATEUR, approved, issue, open_with, ratings_on, report_of

pytestmark = pytest.mark.django_db(transaction=True)
PAGE = f"/desk/officer/systems/{AMATEUR}/adjustments/"
APRIL = "2025-04-01"
REASON = "Sandbagging by a named child"
ASKED = {"list_date": APRIL, "reason": REASON, "preview": ""}


@pytest.fixture(autouse=True)
def _april_list():
    open_with(AMATEUR, "2025-02-01", A=1500, B=1500)
    approved(report_of(AMATEUR, "2025-03-01", "A-B:1"))
    issue(AMATEUR, APRIL)


def decide(client, **answers):
    """Previews and confirms. Returns the preview's text."""
    before = ratings_on(AMATEUR, APRIL)
    job = client.post(PAGE, ASKED | answers).url
    preview = client.get(job)
    assert ratings_on(AMATEUR, APRIL) == before
    client.post(job, {"seen": preview.context["outcome"].token})
    return preview.text


def test_the_public_sees_the_decision_and_never_its_reason(officer_client, client):
    preview = decide(officer_client, player="A", decision="set", rating="1700")
    assert "Set the rating of Player A A to 1700" in preview

    career = client.get("/players/A/").text
    assert "1700, by a decision of the national office." in career
    assert "≈ 1505" in career
    erratum = client.get(f"/lists/{AMATEUR}/{APRIL}/revisions/2/").text
    assert "The national office made or took back an adjustment" in erratum
    api = client.get("/api/v1/players/A")
    history = api.json()["systems"][0]["history"]
    assert [entry["is_adjusted"] for entry in history] == [True, False]
    assert REASON not in career + erratum + api.text
    assert REASON in officer_client.get("/desk/officer/corrections/history/").text


def test_a_file_is_previewed_and_its_adjustments_can_be_taken_back(officer_client, client):
    file = SimpleUploadedFile("table.csv", b"id,rating,remark\nA,1450,\nB,remove,x\n")
    preview = decide(officer_client, from_file="1", file=file)
    assert "These columns are not read: remark" in preview
    assert ratings_on(AMATEUR, APRIL) == {"A": 1450, "B": None}
    assert "decided to remove the rating" in client.get("/players/B/").text
    assert officer_client.get(PAGE).text.count("decision=undo") == 2
    assert officer_client.get(PAGE, {"q": "B"}).text.count("decision=undo") == 1

    decide(officer_client, player="B", decision="undo")
    assert ratings_on(AMATEUR, APRIL) == {"A": 1450, "B": 1495}


def test_the_preview_for_a_coming_list_shows_its_entries(officer_client):
    approved(report_of(AMATEUR, "2025-05-01", "A-B:1"))
    answers = {"list_date": "2025-06-01", "player": "A", "decision": "set", "rating": "1700"}
    preview = officer_client.post(PAGE, ASKED | answers, follow=True)
    [row] = preview.context["listed_rows"]
    assert (row["change"].before.rating, row["change"].after.rating) == (1510, 1700)
    assert list(preview.context["outcome"].players) == ["A"]
    assert "Entries on the coming list" in preview.text


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"player": "A", "decision": "set"}, "Give the new rating"),
        ({"player": "A", "decision": "remove", "rating": "1600"}, "Leave the rating blank"),
        ({"player": "X", "decision": "remove"}, "Nobody in the register"),
    ],
)
def test_a_refusal_keeps_the_typing(officer_client, answers, cause):
    page = officer_client.post(PAGE, ASKED | answers).text
    assert cause in page
    assert REASON in page
