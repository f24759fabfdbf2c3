"""An issued list keeps its homes, however a home changes (rules G21)."""

import pytest

from accounts.actors import COMMAND_LINE
from accounts.places.authorities import AuthorityTree
from common.findings import Refusal
from players.register import edit_player
from publication.authorities.editing import edit_authority
from publication.authorities.merging import merge_authorities
from publication.corrections.requests import FixOpening, Merge, Unmerge
from publication.sign_off import sign_off
from publication.verification import verify
from tests.conftest import authority_at
from tests.office import AMATEUR, LOCAL, correct, day, issue, open_with, register, run

pytestmark = pytest.mark.django_db
OPENING = "2025-01-01"
ZONE = "广东/深圳/前海"
COUNTY = "广东/深圳/南山"


@pytest.fixture(autouse=True)
def _office(db, set_today):
    set_today("2026-01-01")
    register("A B", home="广东")
    register("C", home="浙江")
    for system in (AMATEUR, LOCAL):
        open_with(system, OPENING, A=1700, B=1650, C=1800)


@pytest.fixture
def listed(client):
    def rows(system=AMATEUR, dated=OPENING, **query):
        items = client.get(f"/api/v1/lists/{system}/{dated}", query).json()["items"]
        return [(row["rank"], row["id"], row["region"]) for row in items]

    return rows


def transfer(number, to):
    return run("transfer_player", number, "--to", to, "--reason", "moved house")


def sign(path, dated=OPENING):
    sign_off(COMMAND_LINE, LOCAL, day(dated), authority_at(path))


@pytest.mark.parametrize("way", ["command", "edit", "import"])
def test_no_way_of_moving_a_player_changes_an_issued_list(way, listed, client, tmp_path):
    if way == "command":
        assert transfer("C", "广东") == "C\t浙江\t广东\n"
    elif way == "edit":
        edit_player(COMMAND_LINE, "C", home_id=authority_at("广东").pk)
    else:
        (tmp_path / "players.csv").write_text("id,name,sex,region\nC,Player C,M,广东\n")
        run("import_players", tmp_path / "players.csv")
    assert listed(region="广东") == [(1, "A", "广东"), (2, "B", "广东")]
    assert listed(region="浙江") == [(1, "C", "浙江")]
    assert "浙江" in client.get(f"/lists/{AMATEUR}/{OPENING}.csv").getvalue().decode()
    assert "Zhejiang" in client.get(f"/players/C/certificate/{AMATEUR}/{OPENING}/").text
    assert client.get("/api/v1/players/C").json()["region"] == "广东"


def test_a_list_has_the_homes_of_the_moment_of_its_issue_and_its_revisions_keep_them(listed):
    issue(AMATEUR, "2025-02-01")
    transfer("C", "广东")
    issue(AMATEUR, "2025-04-01")
    transfer("C", "北京")
    issue(AMATEUR, "2026-01-01")
    correct(FixOpening(AMATEUR, "C", 1900))
    dates = [OPENING, "2025-02-01", "2025-04-01", "2025-06-01"]
    assert [listed(dated=each)[0][2] for each in dates] == ["浙江", "浙江", "广东", "北京"]
    assert verify() == []


def test_a_transfer_neither_hides_a_signed_rating_nor_shows_an_unsigned_one(
    listed, client, other_province_officer_client
):
    sign("广东")
    transfer("A", "浙江")
    transfer("C", "广东")
    assert listed(LOCAL) == [(1, "A", "广东"), (2, "B", "广东")]
    found = {n: client.get(f"/api/v1/players?q={n}").json()["items"][0]["ratings"] for n in "AC"}
    assert (found["A"].get(LOCAL), found["C"].get(LOCAL)) == (1700, None)
    certificates = [client.get(f"/players/{n}/certificate/{LOCAL}/{OPENING}/") for n in "AC"]
    assert [reply.status_code for reply in certificates] == [200, 404]
    assert ["withheld" in client.get(f"/api/v1/players/{n}").text for n in "AC"] == [False, True]
    page = other_province_officer_client.get(f"/desk/officer/systems/{LOCAL}/{OPENING}/sign-off/")
    assert "Player C" not in page.text
    assert [entry.player.number for entry in page.context["page"]] == ["C"]

    issue(LOCAL, "2026-01-01")
    sign("广东", "2026-01-01")
    items = client.get(f"/api/v1/lists/{LOCAL}/2026-01-01").json()["items"]
    assert {row["id"]: row["previous"] for row in items} == {"C": None, "B": 1650}


def test_an_entry_keeps_its_home_through_a_merge_of_records_and_its_undoing(listed):
    sign("浙江")
    register("K", home="广东")
    merge = correct(Merge(keep="K", drop="C")).correction
    assert listed(region="广东") == [(1, "A", "广东"), (2, "B", "广东")]
    assert listed(LOCAL) == [(1, "K", "浙江")]
    issue(AMATEUR, "2025-02-01")
    assert listed(dated="2025-02-01")[0] == (1, "K", "广东")
    correct(Unmerge(merge.pk))
    assert listed(LOCAL) == [(1, "C", "浙江")]


def test_merging_authorities_leaves_each_regional_list_as_it_was(listed):
    zone = AuthorityTree().find_or_add(COMMAND_LINE, ZONE)
    transfer("A", ZONE)
    transfer("B", COUNTY)
    issue(AMATEUR, "2025-02-01")
    merge_authorities(COMMAND_LINE, zone, authority_at(COUNTY))
    issue(AMATEUR, "2025-04-01")
    assert listed(dated="2025-02-01", region=COUNTY) == [(1, "B", COUNTY)]
    assert listed(dated="2025-02-01", region="广东/深圳")[0] == (1, "A", "广东/深圳")
    assert listed(dated="2025-04-01", region=COUNTY) == [(1, "A", COUNTY), (2, "B", COUNTY)]


def test_two_regions_of_an_issued_list_cannot_be_pooled():
    zone = AuthorityTree().find_or_add(COMMAND_LINE, ZONE)
    edit_authority(COMMAND_LINE, zone, zone.name, "county")
    transfer("A", ZONE)
    transfer("B", COUNTY)
    issue(AMATEUR, "2025-02-01")
    transfer("A", "浙江")
    with pytest.raises(Refusal, match="regional lists of 2025-02-01"):
        merge_authorities(COMMAND_LINE, zone, authority_at(COUNTY))
