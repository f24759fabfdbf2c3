"""An impossible age is an error wherever it is read, and one that was stored is repaired."""

import json
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps

from accounts.actors import COMMAND_LINE
from common.findings import Refusal, errors_in
from common.spreadsheets.cells import parse_birth
from players.importing.columns import PLAYERS
from players.importing.register_files import import_players
from players.models import Player
from players.privacy.public import is_masked
from tests.office import player, register
from tournaments.formats import read_file
from tournaments.formats.shared.fields import PLAYER_FIELDS, parse_entrant

REPAIR = import_module("ratings.migrations.0004_cards_and_impossible_births")


def test_the_youngest_and_oldest_ages(set_today):
    set_today("2027-06-01")
    assert [parse_birth(cell) for cell in ("1917", "2025-12-31")] == ["1917", "2025-12-31"]
    for cell in ("1916-12-31", "1905-07-10", "1900", "2026", "2027-03-07"):
        with pytest.raises(Refusal, match="that old or that young"):
            parse_birth(cell)


def test_a_year_in_a_date_cell_is_an_error_at_that_cell(db):
    data = Path(__file__).with_name("year-in-date-column.xlsx").read_bytes()
    with pytest.raises(Refusal, match="cell D3: “1905-07-10” cannot be a date of birth"):
        import_players(COMMAND_LINE, PLAYERS.read(data))
    assert not Player.objects.exists()


def test_a_json_report_has_an_error():
    report = {"players": [{"no": 1, "name": "王伟", "birth_date": "1905-07-10"}], "games": []}
    [reading] = read_file(json.dumps(report).encode(), "chess-amateur")
    assert "players[0].birth_date" in str(errors_in(reading.findings)[0])


@pytest.mark.parametrize(
    ("cell", "severities"), [("1905/07/10", ["error"]), ("1900/01/01", []), ("soon", ["note"])]
)
def test_a_trf_or_crosstable_has_an_error(cell, severities):
    parsed = parse_entrant({"birth_date": cell}, PLAYER_FIELDS, where=lambda field: None)
    assert [finding.severity for finding in parsed.findings] == severities
    assert "birth_date" not in parsed.values


@pytest.mark.parametrize(
    ("stored", "repaired", "masked"),
    [
        ("1905-07-10", "2018", True),
        ("1905-06-12", "1990", False),
        ("1905", "", True),
        ("1900-01-18", "", True),
        ("1940-05-05", "1940-05-05", False),
    ],
)
def test_an_upgrade_repairs_a_stored_birth(db, set_today, stored, repaired, masked):
    set_today("2027-06-01")
    [record] = register("P1")
    record.birth = stored
    record.save()
    REPAIR.repair_players(apps, None)
    assert (player("P1").birth, is_masked(player("P1"))) == (repaired, masked)
    history = [change.facts for change in record.changes.all()]
    assert history == ([] if stored == repaired else [{"birth": [stored, repaired]}])
