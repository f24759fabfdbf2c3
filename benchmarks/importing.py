"""Times importing one CSV file of players into an empty office, in three ways."""

import csv
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from random import Random

from django.conf import settings
from import_export.resources import ModelResource
from tablib import Dataset

from accounts.models import Authority
from benchmarks.specs import ISSUED_THROUGH, Figures, run_option
from benchmarks.stock import DefaultPlayerResource, TunedPlayerResource
from benchmarks.timing import cold_and_warm, rolled_back, run_command, seconds_for
from operations.demo.people import invent_player
from players.models import Player

HEADERS = ["id", "name", "sex", "birth_date", "title", "consent", "region"]
MOST_ROWS_TO_REPEAT = 10_000
# CachedInstanceLoader sends a parameter for each row, and SQLite's usual limit is 32,766.
ROWS_PER_DATASET = 20_000

Importer = Callable[[Path], None]


def time_import(rows: int) -> Figures:
    return _time_importer(lambda path: run_command("import_players", path), rows)


def time_tuned_import(rows: int) -> Figures:
    return _time_importer(lambda path: _import_with(TunedPlayerResource(), path), rows)


def estimate_default_import(rows: int, sample_rows: int) -> Figures:
    """Scales up the time for a sample. It works row by row, and the whole file takes minutes."""

    def importer(path: Path) -> None:
        _import_with(DefaultPlayerResource(), path)

    _time_one_import(importer, rows=10)  # Or the cost of starting would be scaled up too.
    return Figures(cold=_time_one_import(importer, sample_rows) * rows / sample_rows)


def _time_importer(importer: Importer, rows: int) -> Figures:
    if rows > MOST_ROWS_TO_REPEAT:
        return Figures(cold=_time_one_import(importer, rows))
    return cold_and_warm(lambda: _time_one_import(importer, rows))


def _time_one_import(importer: Importer, rows: int) -> float:
    path = _players_file(rows)
    with rolled_back():
        seconds = seconds_for(importer, path)
        imported = Player.objects.count()
    if imported != rows:
        raise AssertionError(f"{imported} of {rows} players were imported.")
    return seconds


def _import_with(resource: ModelResource, path: Path) -> None:
    with path.open(encoding="utf-8", newline="") as file:
        reader = csv.reader(file)
        headers = next(reader)
        while rows := list(islice(reader, ROWS_PER_DATASET)):
            resource.import_data(Dataset(*rows, headers=headers), raise_errors=True)


def _players_file(rows: int) -> Path:
    """Returns a file of invented players, which is written the first time that it is asked for."""
    path = settings.HOME / f"players-{rows}.csv"
    if path.exists():
        return path
    random = Random(run_option("seed"))
    provinces = list(Authority.objects.filter(level="province").order_by("pk"))
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, HEADERS)
        writer.writeheader()
        for number in range(rows):
            home = random.choice(provinces)
            player = invent_player(random, f"{number:07}", home, ISSUED_THROUGH.year, 0).record
            writer.writerow(
                {
                    "id": player.number,
                    "name": player.name,
                    "sex": player.sex,
                    "birth_date": player.birth,
                    "title": player.title,
                    "consent": player.consent,
                    "region": home.path,
                }
            )
    return path
