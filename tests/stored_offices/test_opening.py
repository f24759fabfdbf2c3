"""What a released version stored opens, whole, in this one.

Add a folder for each new format; never change one.
"""

import json
from contextlib import suppress
from zipfile import ZipFile

import pytest
from django.utils import translation

from tests.stored_offices.store import FOLDER, describe

pytestmark = pytest.mark.parametrize(
    "stored",
    sorted(path.parent for path in FOLDER.glob("*/home.zip")),
    ids=lambda folder: folder.name,
)


def check(office, stored):
    expected = (stored / "contents.txt").read_text("utf-8")
    assert describe(office, stored).splitlines() == expected.splitlines()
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


def test_every_stored_sentence_still_has_its_chinese(stored):
    """A sentence that is reworded or dropped must move to `stored.po`."""
    with ZipFile(stored / "backup.zip") as backup:
        tables = [backup.read(name) for name in backup.namelist() if name.startswith("tables/")]
    templates = {
        template for table in tables for row in table.splitlines() for template in templates_in(row)
    }
    sentences = [template for template in templates if template.endswith(".")]
    assert len(sentences) > 5
    with translation.override("zh-hans"):
        assert [
            sentence for sentence in sentences if translation.gettext(sentence) == sentence
        ] == []


def templates_in(value):
    """Yields the template of each `Text` in a value, which may hold JSON within JSON."""
    if isinstance(value, str | bytes):
        with suppress(ValueError):
            value = json.loads(value)
    if isinstance(value, dict):
        yield value.get("template", "")
        value = list(value.values())
    if isinstance(value, list):
        for part in value:
            yield from templates_in(part)
