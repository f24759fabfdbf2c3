"""This version can store an office with a row in every table, and open it again."""

from tests.stored_offices.store import store
from tests.stored_offices.test_opening import check

LATEST_FORMAT = "format-2"


def test_todays_office_is_stored_and_restored_whole(new_office, tmp_path):
    stored = tmp_path / LATEST_FORMAT
    store(stored)
    office = new_office()
    office.run("restore", stored / "backup.zip")
    check(office, stored)
