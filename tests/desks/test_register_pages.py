import os

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from common.spreadsheets.reading import read_sheets
from operations.housekeeping import tidy
from players.models import Player
from ratings.models import RatingList
from tests.players.helpers import player, register

CARD = "11010519491231002X"


@pytest.fixture(autouse=True)
def _players(db):
    rows = [
        "P1,王小明,M,2020-03-07,广东/深圳/南山",
        "P2,王晓明,M,2020-03-07,广东/深圳/南山",
        "P3,<b>李娜,F,1990,浙江",
    ]
    register(*rows, columns="id,name,sex,birth_date,region")


def url(name, *arguments):
    return reverse(f"register:{name}", args=arguments)


def initial(form):
    return {field.name: field.value() or "" for field in form} | {
        "version": form.initial.get("version", 0)
    }


def upload(client, address, content):
    return client.post(
        address, {"file": SimpleUploadedFile("棋手.csv", content.encode("gb18030"))}, follow=True
    )


def test_search_shows_an_officer_their_own_players_with_names_as_text(
    county_officer_client, officer_client
):
    assert "王小明" in county_officer_client.get(url("search"), {"q": "wxm", "page": "x"}).text
    assert "李娜" not in county_officer_client.get(url("search")).text
    assert "&lt;b&gt;李娜" in officer_client.get(url("search")).text


def test_a_record_is_closed_to_other_officers_and_arbiters(
    other_province_officer_client, arbiter_client
):
    for client in (other_province_officer_client, arbiter_client):
        assert client.get(url("player", "P1")).status_code == 403
        assert client.post(url("periods", "P1"), {"first": "2024-01-01"}).status_code == 403
        assert client.post(url("duplicates"), {"one": "P1", "other": "P2"}).status_code == 403
    consent = {"numbers": "P1", "consent": "yes"}
    assert arbiter_client.post(url("consent"), consent).status_code == 403
    refused = other_province_officer_client.post(url("consent"), consent).context["form"]
    assert refused.errors == {"numbers": ["These players are outside your authority: P1."]}
    assert player("P1").consent == ""
    assert other_province_officer_client.get(url("opening", "chess-amateur")).status_code == 403


def test_an_edit_shows_in_the_history_and_a_stale_form_is_refused(county_officer_client):
    opened = initial(county_officer_client.get(url("player", "P1")).context["form"])
    saved = county_officer_client.post(
        url("player", "P1"), opened | {"consent": "no", "fmjd_64": "2100"}, follow=True
    )
    assert "<del>Not on record</del> → <ins>Refused</ins>" in saved.text
    stale = county_officer_client.post(url("player", "P1"), opened | {"title": "三级棋士"})
    assert "Someone changed this record" in stale.text
    assert (player("P1").consent, player("P1").fmjd_64, player("P1").title) == ("no", 2100, "")


def test_registration_periods_are_added_and_removed(officer_client):
    for period in (
        {"first": "2024-01-01"},
        {"last": "2020-12-31"},
        {"first": "2023-01-01", "last": "2022-01-01"},
        {},
    ):
        officer_client.post(url("periods", "P1"), period)
    assert player("P1").registrations == [[None, "2020-12-31"], ["2024-01-01", None]]
    officer_client.post(url("periods", "P1"), {"remove": "None~2020-12-31"})
    assert player("P1").registrations == [["2024-01-01", None]]


def test_adding_a_namesake_asks_first(county_officer_client):
    facts = {"name": "王小明", "sex": "M", "birth": "2020"}
    assert "may be in the register already" in county_officer_client.post(url("add"), facts).text
    assert (
        "outside your authority"
        in county_officer_client.post(url("add"), facts | {"home_id": "浙江"}).text
    )
    assert county_officer_client.post(url("add"), facts | {"another": ""}).url == url(
        "player", "900000001"
    )
    assert player("900000001").home.path == "广东/深圳/南山"


def test_consent_is_recorded_for_pasted_and_ticked_numbers(officer_client):
    assert officer_client.get(url("consent")).context["total"] == 2
    done = officer_client.post(
        url("consent"), {"numbers": "P1\r\n", "ticked": "P2", "consent": "yes"}, follow=True
    )
    assert done.context["total"] == 0


def test_a_duplicate_links_to_the_merge_or_is_dismissed(officer_client):
    assert (
        f"{reverse('officer:merge')}?keep=P1&amp;drop=P2"
        in officer_client.get(url("duplicates")).text
    )
    assert (
        officer_client.post(url("duplicates"), {"one": "P1", "other": "P2"}, follow=True).context[
            "pairs"
        ]
        == []
    )


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_export_holds_the_officers_own_players(county_officer_client, kind):
    [sheet] = read_sheets(county_officer_client.get(url("export"), {"format": kind}).getvalue())
    assert [row[0] for row in sheet.rows] == ["id", "P1", "P2"]


def test_an_import_is_mapped_and_tried_first_and_keeps_no_identity_card(
    officer_client, county_officer_client
):
    mapping = upload(
        officer_client,
        url("import"),
        f"名册\n卡,大名,性别,证\n007,赵四,男,{CARD}\n008,钱五,女,{CARD}",
    )
    [(address, _status)] = mapping.redirect_chain
    [staged] = (settings.HOME / "imports").iterdir()
    assert CARD.encode() not in staged.read_bytes()
    assert county_officer_client.get(address).url == url("import")
    chosen = initial(mapping.context["form"]) | {"column_1": "name"}
    assert (
        "identity-card"
        in officer_client.post(address, chosen | {"column_3": "id", "step": "import"}).text
    )
    chosen["column_0"] = "id"
    assert "Players added: 2" in officer_client.post(address, chosen | {"step": "check"}).text
    assert Player.objects.count() == 3
    assert officer_client.post(address, chosen | {"step": "import"}).url == url("search")
    assert (player("007").name, staged.exists()) == ("赵四", False)


def test_an_unknown_header_that_looks_like_the_numbers_is_offered_as_them(officer_client):
    form = upload(
        officer_client, url("import"), "序号,会员证号,姓名,性别,房间号\n1,007,赵四,男,12"
    ).context["form"]
    assert [field.initial for _, field in form.column_fields()] == [None, "id", "name", "sex", None]


def test_trying_an_import_shows_no_child_of_another_authority(
    other_province_officer_client, county_officer_client
):
    def tried(client):
        mapping = upload(client, url("import"), "id,name,consent\nP1,,\nP2,,")
        return client.post(
            mapping.redirect_chain[0][0], initial(mapping.context["form"]) | {"step": "check"}
        ).text

    own, foreign = tried(county_officer_client), tried(other_province_officer_client)
    assert "unchanged: 2" in foreign
    assert [(secret in own, secret in foreign) for secret in ("王小明", "2020-03-07")] == [
        (True, False)
    ] * 2


def test_an_import_that_was_given_up_is_cleared_away_after_a_day(officer_client):
    upload(officer_client, url("import"), "id,name,sex\n007,赵四,男")
    [staged] = (settings.HOME / "imports").iterdir()
    tidy()
    assert staged.exists()
    os.utime(staged, (0, 0))
    tidy()
    assert not staged.exists()


def test_a_table_without_a_header_does_not_lose_its_first_row(officer_client):
    assert (
        "needs a header row" in upload(officer_client, url("import"), "1,赵四,男\n2,钱五,女").text
    )


def test_an_opening_lists_errors_are_shown_by_row(officer_client):
    mapping = upload(officer_client, url("opening", "chess-amateur"), "编号,等级分\nP1,1500\nP2,高")
    chosen = initial(mapping.context["form"]) | {"date": "2024-02-01", "step": "import"}
    assert "cell B3" in officer_client.post(mapping.redirect_chain[0][0], chosen).text
    assert not RatingList.objects.exists()
