import pytest

from publication.corrections.requests import Merge, Unmerge, Withdraw
from publication.models import Correction
from tests import office
from tests.office import AMATEUR


@pytest.fixture(autouse=True)
def _list(db, set_today):
    set_today("2025-03-10")
    office.open_with(AMATEUR, "2025-02-01", A=1500, B=1400, C=1300)


def birth_years_on(client, age):
    reply = client.get(f"/api/v1/lists/{AMATEUR}/2025-02-01", {"age": age})
    return {row["id"]: row["birth_year"] for row in reply.json()["items"]}


def under_ten(games):
    return office.approved(office.report_of(AMATEUR, "2025-03-01", games, name="春季赛 U10组"))


def test_a_sections_age_limit_puts_a_child_on_the_age_lists_without_a_year(client):
    assert birth_years_on(client, "U10") == {}
    approval = under_ten("A-B:1")
    assert birth_years_on(client, "U10") == birth_years_on(client, "U12") == {"A": None, "B": None}
    assert birth_years_on(client, "U8") == {}
    for address in ("/players/A/", f"/lists/{AMATEUR}/2025-02-01.csv"):
        assert b"2015" not in client.get(address).getvalue()
    office.correct(Withdraw(approval.pk))
    assert birth_years_on(client, "U10") == {}


def test_the_bound_follows_a_merge_and_its_undoing(client):
    office.register("D")
    under_ten("D-B:1")
    office.correct(Merge(keep="C", drop="D"))
    assert set(birth_years_on(client, "U10")) == {"B", "C"}
    office.correct(Unmerge(Correction.objects.get().pk))
    assert set(birth_years_on(client, "U10")) == {"B"}
