"""An upgrade that stops among its rebuilds opens nothing, and is finished by the next start."""

from zipfile import ZipFile

import pytest

from tests.stored_offices.store import FOLDER

STOP_AMONG_THE_REBUILDS = """
import os
from django.core.management import call_command
from operations.upgrades import owed
add_appearances = owed.REBUILDS["appearances"]
owed.REBUILDS["appearances"] = lambda: (add_appearances(), os._exit(0))
call_command("migrate", verbosity=0)
"""
COUNT = "print(OwedRebuild.objects.count(), Appearance.objects.exists())"


@pytest.fixture
def interrupted(new_office):
    office = new_office(DATABASE_URL="")
    ZipFile(FOLDER / "format-1" / "home.zip").extractall(office.home)
    office.python(STOP_AMONG_THE_REBUILDS)
    return office


def test_migrate_finishes_it_and_so_does_a_restore_of_its_backup(interrupted, new_office, tmp_path):
    assert interrupted.python(COUNT) == "1 False"
    assert "ratings-office migrate" in interrupted.refusal("verify")
    interrupted.run("backup", tmp_path / "backup.zip")
    interrupted.run("migrate")
    assert interrupted.python(COUNT) == "0 True"

    restored = new_office()
    restored.run("restore", tmp_path / "backup.zip")
    assert restored.python(COUNT) == "0 True"


@pytest.mark.services
def test_serve_finishes_it(interrupted):
    with interrupted.serving():
        assert interrupted.python(COUNT) == "0 True"
