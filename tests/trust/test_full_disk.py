"""A real disk, of a few megabytes, is filled under a running server."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.trust.forks import call
from tests.trust.season import all_play_all, set_live_from, state
from tests.trust.users import Users, log_in

pytestmark = pytest.mark.services
MEGABYTES = 8
AUGUST = all_play_all("August", "2025-08-02", "A B G H")


@contextmanager
def on_a_small_disk(folder, spare):
    shutil.copytree(folder, spare)
    mounting = ["mount", "-t", "tmpfs", "-o", f"size={MEGABYTES}m", "tmpfs", folder]
    if subprocess.run(mounting, capture_output=True).returncode:
        pytest.skip("This user may not mount a disk")
    try:
        shutil.copytree(spare, folder, dirs_exist_ok=True)
        yield
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def fill(ballast):
    with pytest.raises(OSError, match="No space left"):
        ballast.write_bytes(bytes(MEGABYTES << 20))


def stored(office):
    """The office's state, but for the log of names looked up, which a refusal does not undo."""
    held = call(office, state)
    del held["disclosed"]
    return held


@pytest.mark.parametrize("folder", ["uploads", "."], ids=["the upload folder", "the whole home"])
def test_a_full_disk_refuses_a_report_loses_nothing_and_leaves_the_public_pages(
    folder, offices, season, tmp_path
):
    with offices.office(like=season) as office:
        call(office, set_live_from, None)
        keys = call(office, log_in)
        before = stored(office)
        uploads = office.home / "uploads/reports"
        ballast = office.home / folder / "ballast"
        files = set(uploads.iterdir())
        with on_a_small_disk(office.home / folder, tmp_path / "spare"), office.serving() as address:
            users = Users(address, *keys)
            fill(ballast)
            assert users.failing_pages() == {}
            fill(ballast)  # Opening the request counts may have freed their log's space.
            status, reply = users.submit(AUGUST)
            assert status >= 400 and (
                "No space left" in reply["detail"] or "full" in reply["detail"]
            )
            refusal = office.refusal("submit", office.home / "august.json", "--register-new")
            assert "No space left" in refusal or "full" in refusal
            ballast.unlink()
            assert stored(office) == before and set(uploads.iterdir()) == files
            assert users.submit(AUGUST)[0] == 201
            assert call(office, state)["events"] - before["events"] == {
                ("August", "submitted", 1): 1
            }
