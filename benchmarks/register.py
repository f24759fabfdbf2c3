"""Importing players. Each of these runs in an empty office."""

import os
from io import StringIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import tablib
from django.core.management import call_command

from accounts.models import Authority
from benchmarks import stock
from benchmarks.timing import measurement, rolled_back, seconds_for
from operations.demo.people import invent_person


def _players_file(size: int) -> str:
    random, homes = (
        Random(int(os.environ["BENCH_SEED"])),
        list(Authority.objects.filter(level="province")),
    )
    records = (
        invent_person(random, f"{n:07}", random.choice(homes), 2025, 0).record for n in range(size)
    )
    rows = (
        (each.number, each.name, each.sex, each.birth, each.title, each.consent, each.home.path)
        for each in records
    )
    headers = ["number", "name", "sex", "birth_date", "title", "consent", "region"]
    return tablib.Dataset(*rows, headers=headers).export("csv")


@measurement
def import_players() -> float:
    with TemporaryDirectory() as folder, rolled_back():
        path = Path(folder, "players.csv")
        path.write_text(
            _players_file(int(os.environ["BENCH_PLAYERS"])).replace("number", "id", 1), "utf-8"
        )
        return seconds_for(
            lambda: call_command("import_players", path, stdout=StringIO(), stderr=StringIO())
        )


@measurement
def stock_import() -> float:
    """Ten times what a tenth of the rows take."""
    text, home = (
        _players_file(int(os.environ["BENCH_PLAYERS"]) // 10),
        Authority.objects.get(path="").pk,
    )
    resource = stock.PlayerResource()
    with rolled_back():
        return 10 * seconds_for(
            lambda: resource.import_data(
                tablib.Dataset().load(text, "csv"), raise_errors=True, home=home
            )
        )
