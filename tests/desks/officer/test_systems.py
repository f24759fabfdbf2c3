import pytest
from django.urls import reverse

from publication.sign_off import publicity_of
from ratings.approval.programs import accepted_programs
from ratings.models import RatingList
from tests.desks.officer.pages import send, words
from tests.office import AMATEUR, LOCAL, approved, day, open_with, register, report_of, submitted

SYSTEM = f"/desk/officer/systems/{AMATEUR}/"


@pytest.fixture(autouse=True)
def _today(db, set_today):
    set_today("2025-06-10")


def issued():
    return [
        str(each) for each in RatingList.objects.order_by("date").values_list("date", flat=True)
    ]


def test_going_live_shows_the_lists_and_whom_they_remove_and_then_issues_them(officer_client):
    open_with(AMATEUR, "2025-02-01", A=1500, B=(1600, 30, day("2023-05-01")))
    page = officer_client.get(f"{SYSTEM}live/")
    removals = [(str(row.date), row.player.number) for row in page.context["rows"]]
    assert removals == [("2025-06-01", "B")]
    assert issued() == ["2025-02-01"]
    assert "1 active · 0 inactive · 1 removed" in words(send(officer_client, page))
    assert issued() == ["2025-02-01", "2025-04-01", "2025-06-01"]


def test_going_live_asks_again_if_more_lists_have_become_due(officer_client):
    register("A B")
    approved(report_of(AMATEUR, "2025-05-01", "A-B:1"))
    page = officer_client.get(f"{SYSTEM}live/")
    approved(report_of(AMATEUR, "2025-03-01", "A-B:0"))
    assert "have changed since you looked" in words(send(officer_client, page))
    assert issued() == []


def test_a_held_list_waits_until_it_is_released(officer_client):
    open_with(AMATEUR, "2025-04-01", A=1500)
    assert "Give a reason" in words(officer_client.post(SYSTEM, {"hold": "", "reason": " "}))
    officer_client.post(SYSTEM, {"hold": "", "reason": "An appeal"})
    send(officer_client, officer_client.get(f"{SYSTEM}live/"))
    assert "An appeal" in words(officer_client.get(SYSTEM))
    assert issued() == ["2025-04-01"]
    officer_client.post(SYSTEM, {"release": ""})
    assert issued() == ["2025-04-01", "2025-06-01"]


def test_the_next_list_names_newcomers_removals_movers_and_a_report_that_would_save_someone(
    officer_client,
):
    register("N")
    open_with(AMATEUR, "2025-06-01", A=1100, B=1900, C=(1600, 30, day("2023-07-01")))
    approved(report_of(AMATEUR, "2025-06-02", "A-B:1 " * 6 + "N-A:="))
    submitted(report_of(AMATEUR, "2025-06-05", "C-A:1", name="Late Open"))
    parts = {
        "newcomers": {"N"},
        "removed": {"C"},
        "movers": {"A", "B"},
        "inactive": set(),
    }
    for part, numbers in parts.items():
        page = officer_client.get(f"{SYSTEM}draft/", {"part": part})
        assert {row.player.number for row in page.context["rows"]} == numbers
    assert (
        "Late Open is not approved yet, and would save these players from lapsing: Player C"
        in words(page)
    )


def test_the_accepted_programs_are_typed_one_a_line(officer_client):
    officer_client.post(SYSTEM, {"programs": "Swiss-Manager\r\n\r\n Vega "})
    assert accepted_programs(AMATEUR) == ("Swiss-Manager", "Vega")


def test_the_offices_copy_has_masked_names_in_full(officer_client):
    open_with(AMATEUR, "2025-06-01", A=1500)
    assert "A,Player A,1500" in officer_client.get(f"{SYSTEM}2025-06-01.csv").getvalue().decode()
    for missing in ("2025-04-01", "2025-13-45"):
        assert officer_client.get(f"{SYSTEM}{missing}.csv").status_code == 404


def test_only_the_national_office_runs_a_system(county_officer_client, other_system_officer_client):
    open_with(AMATEUR, "2025-06-01", A=1500)
    assert "Office copy" not in words(county_officer_client.get(SYSTEM))
    assert AMATEUR not in other_system_officer_client.get(reverse("officer:systems")).text
    for client in (county_officer_client, other_system_officer_client):
        for page in ("live/", "draft/", "2025-06-01.csv"):
            assert client.get(SYSTEM + page).status_code == 403
        assert client.post(SYSTEM, {"hold": "", "reason": "Mine"}).status_code == 403


def test_sign_off_shows_just_the_entries_that_it_makes_public(
    officer_client, county_officer_client
):
    register("Low High", home="广东/深圳/南山")
    register("Far", home="浙江")
    rating_list = open_with(LOCAL, "2025-01-01", Low=1200, High=1201, Far=900).rating_list
    address = reverse("officer:sign_off", args=[LOCAL, rating_list.date])

    def listed(client, **query):
        return [entry.player.number for entry in client.get(address, query).context["page"]]

    assert address in county_officer_client.get(reverse("officer:inbox")).text
    assert listed(county_officer_client) == ["Low"]
    assert county_officer_client.post(f"{address}?authority=广东").status_code == 403
    assert "Signed off for" in words(county_officer_client.post(address, follow=True))
    assert publicity_of([rating_list])[rating_list].ceilings == {"广东/深圳/南山": 1200}
    assert address not in county_officer_client.get(reverse("officer:inbox")).text
    assert listed(officer_client, authority="广东") == ["High"]
    assert listed(officer_client) == ["High", "Far"]
