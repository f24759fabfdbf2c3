import json
import os
import threading
import zipfile

import pytest
from django.db import IntegrityError, connection

from accounts.actors import COMMAND_LINE
from accounts.models import AuditEntry, User
from common.findings import Refusal
from operations.backups.archive import holds_data
from operations.backups.restoring import restore_backup
from operations.backups.writing import write_backup
from operations.tasks import keep_house
from tests.conftest import PASSWORD
from tests.office import every_list, register, run
from tests.processes import ADD_OLD_USER, POSTGRESQL
from tournaments.submissions.uploads import upload_folder

# A restore adds its own audit entry, and raises the edition.
MOVED_BY_A_RESTORE = (
    "manifest.json",
    "tables/accounts_auditentry.jsonl",
    "tables/players_edition.jsonl",
)


def members(path):
    with zipfile.ZipFile(path) as backup:
        return {name: backup.read(name) for name in backup.namelist()}


def records(path):
    def values(line):  # PostgreSQL respells JSON.
        return [
            json.loads(each) if str(each).startswith(("{", "[")) else each
            for each in json.loads(line)
        ]

    return {
        name: sorted(json.dumps(values(line), sort_keys=True) for line in content.splitlines())
        if name.startswith("tables/")
        else content
        for name, content in members(path).items()
        if name not in MOVED_BY_A_RESTORE
    }


def rewrite(path, changes):
    kept = members(path) | changes
    with zipfile.ZipFile(path, "w") as backup:
        for name, content in kept.items():
            if content is not None:
                backup.writestr(name, content)


def empty_the_office(settings):
    run("flush", "--no-input")
    (settings.MEDIA_ROOT / "reports/成绩.trf").unlink()
    assert not holds_data()


def test_a_restored_office_is_the_same_and_goes_on_working(backup, settings, client):
    lists, log = every_list(), list(AuditEntry.objects.order_by("pk").values())
    empty_the_office(settings)
    run("restore", backup)
    assert every_list() == lists
    assert list(AuditEntry.objects.exclude(action="restore").order_by("pk").values()) == log
    assert (settings.MEDIA_ROOT / "reports/成绩.trf").read_bytes() == b"\xff\x00 original"
    assert client.login(username="officer", password=PASSWORD)
    run("verify")
    register("C")
    with pytest.raises(IntegrityError, match="append-only"):
        AuditEntry.objects.update(reason="rewritten")


def test_a_backup_restores_into_an_unmigrated_office(backup, new_office, tmp_path):
    office = new_office()
    office.run("restore", backup)
    office.run("backup", tmp_path / "again.zip")
    assert records(tmp_path / "again.zip") == records(backup)


@pytest.mark.services
@pytest.mark.skipif(not POSTGRESQL, reason="DATABASE_URL names no PostgreSQL server")
def test_a_backup_moves_an_office_between_the_two_databases(backup, new_office, tmp_path):
    original = records(backup)
    for office in (new_office(DATABASE_URL=""), new_office()):
        office.run("restore", backup)
        office.run("verify")
        office.run("backup", backup)
        assert records(backup) == original


def test_a_backup_from_before_a_migration_is_restored_and_migrated(new_office, tmp_path):
    old, new = new_office(), new_office()
    old.run("migrate", "accounts", "0002")
    old.python(ADD_OLD_USER)
    old.run("backup", tmp_path / "old.zip")
    new.run("migrate")
    new.run("restore", tmp_path / "old.zip")
    new.run("migrate", "--check")
    assert (
        new.python("print(User.objects.get().authority.path, Player.objects.count())") == "广东 0"
    )


def test_a_restore_that_is_killed_leaves_nothing_and_can_be_run_again(backup, new_office):
    office = new_office()
    office.refusal(
        "shell",
        "--command",
        "import os; from django.core.management import call_command; "
        "from operations.backups import restoring as restore;"
        "restore.raise_edition = lambda: os.kill(os.getpid(), 9); "
        f"call_command('restore', {str(backup)!r})",
    )
    assert (
        office.python(
            "from operations.backups.archive import office_tables; print(office_tables())"
        )
        == "[]"
    )
    office.run("restore", backup)
    office.run("verify")


def test_an_office_with_data_is_never_restored_over(backup):
    with pytest.raises(Refusal, match="holds data"):
        restore_backup(COMMAND_LINE, backup)
    assert every_list()


def test_a_dry_run_changes_nothing(backup, settings):
    empty_the_office(settings)
    assert "1 files" in run("restore", backup, "--dry-run")
    assert not holds_data()
    assert not (settings.MEDIA_ROOT / "reports/成绩.trf").exists()


def test_a_damaged_or_newer_backup_is_refused_and_leaves_nothing(backup, settings):
    empty_the_office(settings)
    sound, players = backup.read_bytes(), "tables/players_player.jsonl"
    rows, manifest = members(backup)[players], json.loads(members(backup)["manifest.json"])
    with zipfile.ZipFile(backup) as opened:
        inside = opened.getinfo(players).header_offset + 100
    damages = [
        (lambda: backup.write_bytes(sound[: len(sound) // 2]), "damaged"),
        (
            lambda: backup.write_bytes(
                sound[:inside] + bytes([sound[inside] ^ 1]) + sound[inside + 1 :]
            ),
            "damaged",
        ),
        (lambda: rewrite(backup, {players: rows.splitlines()[0]}), "damaged"),
        (lambda: rewrite(backup, {players: None}), "damaged"),
        (lambda: rewrite(backup, {"uploads/reports/成绩.trf": None}), "damaged"),
        (
            lambda: rewrite(backup, {"manifest.json": json.dumps(manifest | {"format": 2})}),
            "newer version",
        ),
        (
            lambda: rewrite(
                backup, {"manifest.json": json.dumps(manifest | {"migrations": [["a", "b"]]})}
            ),
            "newer",
        ),
    ]
    for damage, cause in damages:
        backup.write_bytes(sound)
        damage()
        with pytest.raises(Refusal, match=cause):
            restore_backup(COMMAND_LINE, backup)
        assert not holds_data()


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(backup):
    def write_meanwhile():
        User.objects.update(first_name="changed")
        register("LATE")
        connection.close()

    writer = threading.Thread(target=write_meanwhile)

    def after_the_first_table(done, total):
        if not writer.ident:
            writer.start()
            writer.join()

    before = records(backup)
    write_backup(backup, after_the_first_table)
    assert User.objects.get().first_name == "changed"
    assert records(backup) == before


def test_a_backup_replaces_only_another_backup(db, tmp_path):
    other = tmp_path / "players.csv"
    other.write_text("id,name,sex")
    with pytest.raises(Refusal, match="left alone"):
        write_backup(other)
    assert other.read_text() == "id,name,sex"


def test_one_backup_is_made_a_night_and_only_the_oldest_go(officer, settings, set_today):
    settings.BACKUPS_KEPT = 2
    settings.BACKUP_FOLDER.mkdir()
    (settings.BACKUP_FOLDER / "mine.zip").touch()
    for day, hour in [("2025-03-01", 4), ("2025-03-02", 4), ("2025-03-03", 4), ("2025-03-04", 2)]:
        set_today(day, hour)
        keep_house.delay()
    kept = sorted(path.name for path in settings.BACKUP_FOLDER.iterdir())
    assert kept == ["mine.zip", "nightly-2025-03-02.zip", "nightly-2025-03-03.zip"]


def test_an_empty_office_makes_no_nightly_backup_and_still_tidies(db, settings):
    settings.BACKUP_FOLDER.mkdir()
    unfinished = settings.BACKUP_FOLDER / ".nightly.zip.abc.unfinished"
    unfinished.touch()
    os.utime(unfinished, (0, 0))
    keep_house.delay()
    assert not list(settings.BACKUP_FOLDER.iterdir())


def test_tidying_takes_a_half_written_upload_but_never_an_original(db):
    upload_folder().mkdir(parents=True)
    for name in ("abc.partial", "abc"):
        (upload_folder() / name).touch()
        os.utime(upload_folder() / name, (0, 0))
    keep_house.delay()
    assert [path.name for path in upload_folder().iterdir()] == ["abc"]
