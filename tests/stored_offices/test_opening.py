"""What a released version stored opens, whole, in this one.

Add a folder for each new format; never change one.
"""

from zipfile import ZipFile

import pytest

from tests.stored_offices.store import DESCRIBE, FOLDER

pytestmark = pytest.mark.parametrize(
    "stored",
    sorted(path.parent for path in FOLDER.glob("*/home.zip")),
    ids=lambda folder: folder.name,
)


def check(office, stored):
    assert (
        office.python(DESCRIBE).splitlines()
        == (stored / "contents.txt").read_text("utf-8").splitlines()
    )
    assert "agree with the games" in office.run("verify")


def test_a_stored_office_migrates(new_office, stored):
    office = new_office(DATABASE_URL="")
    ZipFile(stored / "home.zip").extractall(office.home)
    office.run("migrate")
    check(office, stored)


def test_a_stored_backup_restores(new_office, stored):
    office = new_office()
    office.run("restore", stored / "backup.zip")
    check(office, stored)
