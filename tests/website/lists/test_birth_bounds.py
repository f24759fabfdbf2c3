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


def born(number, birth):
    record = office.player(number)
    record.birth = birth
    record.save()


def test_every_age_from_six_works_on_the_page_in_files_and_in_the_api(client):
    for number, birth in {"A": "2019", "B": "2018", "C": "2016"}.items():
        born(number, birth)
    for age, expected in {"U6": "A", "U7": "AB", "U8": "AB", "U9": "ABC", "U35": "ABC"}.items():
        assert set(birth_years_on(client, age)) == set(expected)
        page = client.get(f"/lists/{AMATEUR}/", {"age": age}).text
        assert [each for each in "ABC" if f"/players/{each}/" in page] == list(expected)
        assert f'value="{age}" selected' in page
        file = client.get(f"/lists/{AMATEUR}/latest.csv", {"age": age}).getvalue().decode()
        assert [line.split(",")[1] for line in file.splitlines()[1:]] == list(expected)


@pytest.mark.parametrize("age", ["U5", "U07", "U100", "7", "U７", "U7.5"])
def test_anything_else_is_refused(client, age):
    assert client.get(f"/lists/{AMATEUR}/", {"age": age}).status_code == 400
    assert client.get(f"/api/v1/lists/{AMATEUR}/latest", {"age": age}).status_code == 422


def test_no_age_group_tells_apart_two_birthdays_of_one_year(client):
    for number, birth in {"A": "2018-01-01", "B": "2018-12-31", "C": "2018"}.items():
        born(number, birth)
    found = {"".join(sorted(birth_years_on(client, f"U{age}"))) for age in range(6, 20)}
    assert found == {"", "ABC"}
