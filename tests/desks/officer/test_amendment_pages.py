"""The national office's amendment page and trials, and what the public then sees."""

from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from python_calamine import CalamineWorkbook

from accounts.jobs import paged_rows
from accounts.jobs.store import job_store
from desks.officer.corrections import job_page
from rating_engine.timeline import printed_rulebook
from tests.office import AMATEUR, approved, issue, open_with, ratings_on, report_of
from tournaments.amendments import Amendment

pytestmark = pytest.mark.django_db(transaction=True)
PAGE = f"/desk/officer/systems/{AMATEUR}/amendments/"
RULES = f"/rules/{AMATEUR}/"
APRIL = "2025-04-01"
PREVIEW = {"reason": "Closed session", "preview": ""}


@pytest.fixture(autouse=True)
def _april_list(set_today):
    set_today("2025-04-20")
    open_with(AMATEUR, "2025-02-01", A=1500, B=1500)
    approved(report_of(AMATEUR, "2025-03-01", "A-B:1"))
    issue(AMATEUR, APRIL)


def amend(client, **answers):
    """Previews and confirms. Returns the preview's text."""
    job = client.post(PAGE, PREVIEW | answers).url
    preview = client.get(job)
    client.post(job, {"seen": preview.context["outcome"].token})
    return preview.text


def moved_in(download):
    workbook = CalamineWorkbook.from_filelike(BytesIO(download.getvalue()))
    return workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()[1:]


def k_on(client, **query):
    parameters = client.get(f"/api/v1/rules/{AMATEUR}", query).json()["parameters"]
    return next(each["value"] for each in parameters if each["name"] == "k")


def test_the_form_has_every_declared_parameter(officer_client):
    page = officer_client.get(PAGE).text
    assert all(f'name="set_{name}"' in page for name in printed_rulebook(AMATEUR).declarations)


@pytest.mark.parametrize(
    ("answers", "field", "cause"),
    [
        ({"set_k": "0"}, "set_k", "from 1 to 200"),
        ({"set_minutes": "1"}, "set_minutes", "cannot be more than minutes (1)"),
        ({"set_list_months": "1"}, "set_list_months", "only from a day after the latest list"),
        ({"set_k": "20", "start": ""}, "start", "Give a date"),
        ({"set_k": "20", "from_beginning": "on"}, "start", "not both"),
        ({}, "__all__", "Set at least one"),
    ],
)
def test_a_bad_value_is_refused_at_its_field(officer_client, answers, field, cause):
    reply = officer_client.post(PAGE, PREVIEW | {"start": "2025-03-01"} | answers)
    assert cause in reply.context["form"].errors[field][0]


def test_a_trial_leads_to_the_preview_and_both_give_a_workbook(officer_client):
    address = officer_client.post(PAGE, {"set_k": "40", "trial": ""}).url
    trial = officer_client.get(address).text
    assert "The largest move is +15." in trial
    assert 'name="set_k" value="40"' in trial
    assert not Amendment.objects.exists()
    moved = moved_in(officer_client.get(f"{address}&download=1"))
    assert moved[0] == ["A", "Player A", 1505, 1520, 15, "Active → Active"]

    job = officer_client.post(PAGE, PREVIEW | {"set_k": "40", "from_beginning": "on"}).url
    assert "The largest move is +15." in officer_client.get(job).text
    assert "Entries on issued lists" in officer_client.get(job, {"entries": "1"}).text
    assert moved_in(officer_client.get(f"{job}changes.xlsx")) == moved
    assert ratings_on(AMATEUR, APRIL) == {"A": 1505, "B": 1495}


def test_a_preview_is_paged_without_reading_the_whole_outcome(officer_client, monkeypatch):
    monkeypatch.setattr(paged_rows, "ROWS_IN_A_PART", 1)
    monkeypatch.setattr(job_page, "PAGE_SIZE", 3)
    approved(report_of(AMATEUR, "2025-04-05", "A-B:1"))
    job = officer_client.post(PAGE, PREVIEW | {"set_k": "40", "from_beginning": "on"}).url

    def players_on(page):
        context = officer_client.get(job, {"entries": "1", "page": page}).context
        rows = (context["listed_rows"], context["pending_rows"])
        return ["".join(row["change"].player for row in each) for each in rows]

    with CaptureQueriesContext(connection) as queries:
        assert "The largest move is +15." in officer_client.get(job).text
        assert [players_on(1), players_on(2)] == [["AB", "A"], ["", "B"]]
    assert not [query for query in queries if "outcome_json" in query["sql"]]
    job_store().clear()  # As after a day, or a restore.
    assert players_on(2) == ["", "B"]


def test_a_preview_says_which_events_change_lists(officer_client):
    approved(report_of(AMATEUR, "2025-04-05", "A-B:1"))
    preview = amend(officer_client, set_list_months="1,7", start="2025-05-01")
    assert "move from the list of 1 Jun 2025 to that of 1 Jul 2025: 1." in preview
    assert "Months of the lists · 1,7" in preview


def test_an_announced_amendment_offers_the_trial_and_can_be_called_off(officer_client, client):
    preview = amend(officer_client, set_k="20", start="2025-07-01")
    assert "nobody moves yet" in preview
    assert 'name="trial"' in preview
    trial = officer_client.post(PAGE, {"set_k": "20", "start": "2025-07-01", "trial": ""}).url
    assert "held from the beginning" in officer_client.get(trial).text
    assert "10 → <strong>20</strong>" in client.get(RULES).text
    assert (k_on(client), k_on(client, on="2025-07-01")) == ("10", "20")
    assert "?start=2025-07-01&amp;set_k=10" in officer_client.get(PAGE).text

    amend(officer_client, set_k="10", start="2025-07-01")
    assert "Superseded" in officer_client.get(PAGE).text
    assert "Announced amendments" not in client.get(RULES).text


def test_the_public_sees_the_rules_of_any_day_and_never_a_reason(officer_client, client):
    amend(officer_client, set_k="20", start="2025-03-02")
    assert f"{RULES}?on={APRIL}#" in client.get("/players/A/").text
    before = client.get(RULES, {"on": "2025-03-01"})
    after = client.get(RULES, {"on": "2025-03-02"})
    for page, k in ((before, "10"), (after, "20")):
        assert {line.name: line.words for line in page.context["lines"]}["k"] == k
    assert "These are the rules of" in before.text
    assert "These are the rules of" not in after.text
    api = client.get(f"/api/v1/rules/{AMATEUR}")
    change = {"start": "2025-03-02", "is_announced": False, "values": {"k": "20"}}
    assert api.json()["changes"] == [change]
    assert PREVIEW["reason"] not in after.text + api.text
    assert client.get(RULES, {"on": "2025-02-30"}).status_code == 400
