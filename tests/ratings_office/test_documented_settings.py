"""The settings that are read, those in the manual and those that Compose passes on are the same."""

import re

import yaml

from tests.processes import MANAGE

ROOT = MANAGE.parent
SET_BY_COMPOSE = {"RATINGS_OFFICE_HOME", "DATABASE_URL", "REDIS_URL"}


def documented_settings():
    manual = (ROOT / "docs/operations.md").read_text("utf-8")
    return set(re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE))


def test_every_setting_is_documented():
    source = (ROOT / "ratings_office/settings.py").read_text("utf-8")
    read = set(re.findall(r'(?:env\.\w+|_number)\("([A-Z_]+)"', source))
    assert read - {"RATINGS_OFFICE_DEMO"} == documented_settings() - {"RATINGS_OFFICE_HOME"}


def test_compose_passes_every_documented_setting_to_each_of_the_offices_services():
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text("utf-8"))["services"]
    for name in ("web", "worker", "beat"):
        passed = services[name]["environment"]
        assert passed.keys() - {"PGPASSWORD"} == documented_settings()
        for setting in documented_settings() - SET_BY_COMPOSE:
            assert passed[setting] == f"${{{setting}:-}}"


def test_a_setting_that_compose_passes_empty_takes_its_default(new_office):
    office = new_office(**dict.fromkeys(documented_settings() - SET_BY_COMPOSE, ""))
    shown = "from django.conf import settings as s; print(s.DEBUG, s.BACKUP_FOLDER, s.SECRET_KEY)"
    key = office.python(shown).removeprefix(f"False {office.home / 'backups'} ")
    assert key == (office.home / "secret-key").read_text("utf-8")
