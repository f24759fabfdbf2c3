from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from threading import Barrier

import openpyxl
import pytest

from accounts.actors import COMMAND_LINE
from common.spreadsheets.reading import read_sheets
from common.spreadsheets.writing import OutputSheet, write_xlsx
from players.register import edit_player, set_consent
from publication.corrections.requests import Merge
from tests.office import AMATEUR, correct, register
from tests.website.lists.reading import downloaded, workbook
from tests.website.pages.federation import CHILD, rated
from website.lists import downloads
from website.lists.stored_files import MOST_FILES, downloads_folder, open_stored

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


def test_requests_that_come_together_share_one_making():
    together, made = Barrier(4), []

    def write(target):
        made.append(target)
        for _ in range(2000):
            target.write(b"x" * 5000)

    def request(_):
        together.wait()
        with open_stored("stamp", "key", write) as file:
            return len(file.read())

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(request, range(4))) == [10_000_000] * 4
    assert len(made) == 1


def test_a_failed_making_is_never_served():
    def fail(target):
        target.write(b"half")
        raise OSError

    with pytest.raises(OSError):
        open_stored("stamp", "key", fail)
    with open_stored("stamp", "key", lambda target: target.write(b"whole")) as file:
        assert file.read() == b"whole"


def test_the_store_is_bounded():
    for key in range(MOST_FILES + 5):
        open_stored("stamp", str(key), lambda target: None).close()
    assert len(stored_files()) == MOST_FILES


def test_downloads_are_rate_limited(client, events):
    statuses = [
        client.head(f"/lists/{AMATEUR}/latest.csv").status_code
        for _ in range(downloads.DOWNLOADS_A_MINUTE + 1)
    ]
    assert statuses[-2:] == [200, 429]
