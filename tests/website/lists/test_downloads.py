import shutil
from io import BytesIO

import openpyxl
import pytest
from django.utils import timezone

from accounts.actors import COMMAND_LINE
from accounts.jobs.running import run_next_job
from accounts.jobs.starting import HAS_RUNNERS
from accounts.jobs.store import unfinished_jobs
from common.http.waiting import REPEAT_KEY, NotReady
from common.spreadsheets.reading import read_sheets
from common.spreadsheets.writing import OutputSheet, write_xlsx
from players.register import edit_player, set_consent
from publication.corrections.requests import Merge
from tests.office import AMATEUR, correct, register
from tests.website.lists.reading import downloaded, workbook
from tests.website.pages.federation import CHILD, rated
from website.lists import downloads
from website.lists.stored_files import MOST_FILES, downloads_folder, store_file

XLSX = f"{AMATEUR}/latest.xlsx"


def names(client, address=XLSX):
    return [row[2] for row in workbook(client, address)[1:]]


def stored_files():
    return {(path.name, path.stat().st_mtime_ns) for path in downloads_folder().glob("*.xlsx")}


def test_the_csv_streams_under_a_dated_name_and_masks_a_child(client, events):
    reply = client.get(f"/lists/{AMATEUR}/2025-12-01.csv", headers={"accept-language": "zh-hans"})
    assert reply.streaming
    assert reply["Content-Disposition"] == 'attachment; filename="chess-amateur-2025-12-01.csv"'
    lines = reply.getvalue().decode().splitlines()
    assert (
        lines[0]
        == "\ufeffrank,id,name,sex,birth_year,region,title,rating,change,games,last_played,status"
    )
    assert lines[1] == "1,A1,王小明,M,1990,广东/深圳,,1607,7,32,2025-10-12,active"
    assert lines[4] == "4,K7,欧**,F,2016,广东/深圳/南山,,1400,0,32,2025-10-12,active"


def test_the_workbook_is_in_the_readers_language_and_follows_a_filter(client, events):
    header, *rows = workbook(client, f"{XLSX}?sex=F", headers={"accept-language": "zh-hans"})
    assert header[1:4] == ["棋手编号", "姓名", "性别"]
    assert rows == [
        [1, "K7", "欧**", "女", 2016, "广东/深圳/南山", "", 1400, 0, 32, "2025-10-12", "活跃"]
    ]
    assert workbook(client, f"{XLSX}?sex=F")[0][2] == "Name"


def test_swiss_managers_columns_hide_a_masked_childs_fide_id(client, events):
    rows = {row["ID_No"]: row for row in downloaded(client, f"{AMATEUR}/latest/swiss-manager.csv")}
    assert [rows["A1"][column] for column in ("Birthday", "Rtg_Nat", "Fide_No")] == [
        "1990",
        "1607",
        "8600001",
    ]
    assert (rows["K7"]["Name"], rows["K7"]["Fide_No"]) == ("欧**", "")
    assert workbook(client, f"{AMATEUR}/latest/swiss-manager.xlsx")[0] == list(rows["A1"])


def test_a_workbook_is_not_made_again_for_a_new_event(client, events):
    names(client)
    before = stored_files()
    rated(AMATEUR, "2026-03-07", "A1-B:1")
    names(client)
    assert stored_files() == before != set()


def test_a_change_of_consent_replaces_every_stored_workbook(client, events):
    assert "张伟" in names(client, f"{AMATEUR}/2025-10-01.xlsx")
    etag = client.get(f"/lists/{XLSX}")["ETag"]
    assert client.get(f"/lists/{XLSX}", headers={"if-none-match": etag}).status_code == 304
    set_consent(COMMAND_LINE, ["B"], "no")
    assert "张**" in [row[2] for row in workbook(client, XLSX, headers={"if-none-match": etag})]
    assert len(stored_files()) == 1


def test_a_merge_masks_the_dropped_record_in_a_stored_original(client, events):
    original = f"{AMATEUR}/2025-10-01.xlsx?revision=1"
    register("KEPT")
    assert "张伟" in names(client, original)
    correct(Merge("KEPT", "B"))
    assert "张伟" not in names(client, original)


def test_a_fourteenth_birthday_reaches_a_stored_workbook(client, events, set_today):
    set_today("2030-05-16")
    assert CHILD["name"] not in names(client)
    set_today("2030-05-17")
    assert CHILD["name"] in names(client)


def test_a_name_is_never_a_formula(client, events):
    edit_player(COMMAND_LINE, "A1", name="=SUM(A1)")
    assert downloaded(client, f"{AMATEUR}/latest.csv")[0]["name"] == "'=SUM(A1)"
    cell = openpyxl.load_workbook(BytesIO(client.get(f"/lists/{XLSX}").getvalue())).active["C2"]
    assert (cell.value, cell.data_type) == ("=SUM(A1)", "s")


def test_a_long_sheet_reads_back_as_it_was_written():
    rows = [[f"00{number}", number, None, "<b>&amp;_x0041_"] for number in range(2500)]
    file = BytesIO()
    write_xlsx(file, [OutputSheet("List", list("abcd"), iter(rows), titles=["Title"])])
    assert read_sheets(file.getvalue())[0].rows[2:] == [
        [str(cell) if cell is not None else "" for cell in row] for row in rows
    ]
    assert len(list(openpyxl.load_workbook(file, read_only=True).active.values)) == 2502


@pytest.fixture
def long_lists(monkeypatch, events):
    """Every list is long, and its file waits, as under `serve`, until the test runs the job."""
    monkeypatch.setattr(downloads, "MOST_ROWS_IN_A_REQUEST", 0)
    monkeypatch.setenv(HAS_RUNNERS, "true")


@pytest.mark.parametrize("file", ["latest.csv", "latest.xlsx", "latest/swiss-manager.csv"])
def test_requests_that_come_together_share_one_making(client, long_lists, monkeypatch, file):
    address = f"/lists/{AMATEUR}/{file}"
    assert all(isinstance(client.get(address), NotReady) for _ in range(20))
    assert len(unfinished_jobs()) == 1
    run_next_job()
    made = client.get(address)
    assert made.status_code == 200 and "attachment" in made["Content-Disposition"]
    content = made.getvalue()
    shutil.rmtree(downloads_folder())
    monkeypatch.setattr(downloads, "MOST_ROWS_IN_A_REQUEST", 1000)
    in_the_request = client.get(address).getvalue()
    assert read_sheets(content)[0].rows == read_sheets(in_the_request)[0].rows


def test_an_edit_does_not_start_a_visitors_wait_again_or_reach_a_later_visitor(client, long_lists):
    address = f"/lists/{AMATEUR}/2025-10-01.csv"
    repeat = {REPEAT_KEY: client.get(address).awaited_file}
    edit_player(COMMAND_LINE, "A1", name="周南")
    assert isinstance(client.get(address, **repeat), NotReady)
    assert len(unfinished_jobs()) == 1
    run_next_job()
    set_consent(COMMAND_LINE, ["B"], "no")
    reply = client.get(address, **repeat)
    assert "周南" in reply.getvalue().decode() and "ETag" not in reply
    assert isinstance(client.get(address), NotReady)
    run_next_job()
    assert "张伟" not in client.get(address).getvalue().decode()


def test_one_address_can_have_only_so_many_long_files_made(
    client, long_lists, monkeypatch, set_today
):
    set_today(timezone.localdate())  # At the start of a window.
    monkeypatch.setattr(downloads, "NEW_LONG_FILES_IN_TEN_MINUTES", 1)
    files = ["latest.csv", "latest.csv", "latest.xlsx"]
    statuses = [client.get(f"/lists/{AMATEUR}/{file}").status_code for file in files]
    assert statuses == [503, 503, 429]


def test_a_failed_making_is_never_served():
    def fail(target):
        target.write(b"half")
        raise OSError

    with pytest.raises(OSError):
        store_file("stamp-key.xlsx", fail)
    assert list(downloads_folder().iterdir()) == []
    store_file("stamp-key.xlsx", lambda target: target.write(b"whole"))
    assert (downloads_folder() / "stamp-key.xlsx").read_bytes() == b"whole"


def test_the_store_is_bounded():
    for key in range(MOST_FILES + 5):
        store_file(f"stamp-{key}.xlsx", lambda target: None)
    assert len(stored_files()) == MOST_FILES


def test_downloads_are_rate_limited(client, events):
    statuses = [
        client.head(f"/lists/{AMATEUR}/latest.csv").status_code
        for _ in range(downloads.DOWNLOADS_A_MINUTE + 1)
    ]
    assert statuses[-2:] == [200, 429]
