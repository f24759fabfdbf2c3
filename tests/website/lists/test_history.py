from accounts.actors import COMMAND_LINE
from players.register import edit_player
from publication.corrections.requests import Withdraw
from ratings.storage.lists import find_revision
from tests.conftest import authority_at
from tests.office import AMATEUR, LOCAL, correct, issue, open_with, register
from tests.website.lists.reading import api, checksum_of, downloaded, listed
from tests.website.pages.federation import sign
from website.lists.public_list import latest_public_list


def checksums(client, address):
    return [each["checksum"] for each in api(client, f"lists/{address}/revisions")["items"]]


def test_each_revision_stays_readable_with_its_erratum_and_checksum(client, read, events):
    correct(Withdraw(events.listed))
    address = f"{AMATEUR}/2025-12-01"
    of_files = [
        checksum_of(downloaded(client, f"{address}.csv", revision=number)) for number in (1, 2)
    ]
    assert checksums(client, address) == of_files
    assert of_files[1] in read(f"/lists/{AMATEUR}/archive/")

    original = read(f"/lists/{address}/", revision=1)
    assert "has been revised since" in original
    assert "1607" in original
    assert "1607" not in read(f"/lists/{address}/")

    erratum = read(f"/lists/{address}/revisions/2/")
    assert "An event was withdrawn Event Autumn Open" in erratum
    assert "王小明 A1 1607 Games: 32 Last played 2025-10-12 1600 Games: 30" in erratum
    assert "scoresheets" not in erratum


def test_a_local_list_ranks_and_counts_its_signed_parts_only(client, events):
    assert listed(client, f"{LOCAL}/2025-01-01", "id", "rank", "overall_rank") == [
        ("A1", 1, 1),
        ("B", 2, 2),
        ("K7", 3, 3),
    ]
    assert latest_public_list(LOCAL).active == 3
    assert [row["id"] for row in downloaded(client, f"{LOCAL}/latest.csv")] == ["A1", "B", "K7"]
    assert "浙江" not in client.get(f"/lists/{LOCAL}/").text
    sign("2025-01-01", "浙江")
    assert listed(client, f"{LOCAL}/2025-01-01", "id")[0] == "A2"


def test_an_authority_shows_no_rating_above_its_ceiling_and_keeps_a_player_who_has_left(client, db):
    register("LOW HIGH", home="广东/深圳")
    open_with(LOCAL, "2025-01-01", LOW=1600, HIGH=1601)
    sign("2025-01-01", "广东/深圳")
    assert listed(client, f"{LOCAL}/latest", "id") == ["LOW"]
    edit_player(COMMAND_LINE, "LOW", home_id=authority_at("浙江").pk)
    assert listed(client, f"{LOCAL}/latest", "id") == ["LOW"]


def test_no_change_is_shown_from_an_unsigned_rating(client, events):
    sign("2026-01-01", "浙江")
    row = next(each for each in api(client, f"lists/{LOCAL}/latest")["items"] if each["id"] == "A2")
    assert (row["rating"], row["previous"], row["change"], row["is_new"]) == (
        1726,
        None,
        None,
        False,
    )
    assert listed(client, f"{LOCAL}/latest", "id", view="newcomers") == []
    sign("2025-01-01", "浙江")
    assert ("A2", -11) in listed(client, f"{LOCAL}/latest", "id", "change")


def test_the_latest_list_is_the_last_with_a_signed_part(client, read, db):
    open_with(LOCAL, "2025-01-01", A=1234)
    issue(LOCAL, "2026-01-01")
    assert "No list is public yet." in read(f"/lists/{LOCAL}/")
    sign("2025-01-01", "")
    assert api(client, f"lists/{LOCAL}/latest")["date"] == "2025-01-01"
    assert "No part of this list has been signed off yet." in read(f"/lists/{LOCAL}/2026-01-01/")
    assert downloaded(client, f"{LOCAL}/2026-01-01.csv") == []


def test_errata_and_checksums_leave_out_unsigned_entries(client, read, events):
    correct(Withdraw(events.local))
    address, whole, last = (
        f"{LOCAL}/2026-01-01",
        find_revision(LOCAL).checksum,
        find_revision(LOCAL).number,
    )
    assert listed(client, f"{address}/revisions/{last}", "id") == ["A1", "B", "K7"]
    of_files = [
        checksum_of(downloaded(client, f"{address}.csv", revision=number))
        for number in range(1, last + 1)
    ]
    assert checksums(client, address) == of_files
    pages = [f"/lists/{each}/" for each in (address, f"{address}/revisions", f"{LOCAL}/archive")]
    for page in (*pages, f"/api/v1/lists/{LOCAL}", f"/api/v1/lists/{address}"):
        assert whole not in read(page)
    sign("2026-01-01", "浙江")
    assert checksums(client, address)[-1] == whole
