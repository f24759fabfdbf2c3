import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from operations.backups.writing import write_backup
from tests.office import AMATEUR, approved, issue, open_with, report_of


@pytest.fixture
def backup(transactional_db, officer, tmp_path):
    """Of an office with a user, an upload, an approved event and a list."""
    open_with(AMATEUR, "2025-02-01", **{"007": 1500, "B": 1600})
    approved(report_of(AMATEUR, "2025-03-01", "007-B:1 B-007:=", name="新年杯“=1+1”"))
    issue(AMATEUR, "2025-04-01")
    default_storage.save("reports/成绩.trf", ContentFile(b"\xff\x00 original"))
    path = tmp_path / "office.zip"
    write_backup(path)
    return path
