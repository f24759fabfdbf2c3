"""Importing an opening list, and its unfinished results, from an office's own file."""

from datetime import date
from io import StringIO
from operator import attrgetter
from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from accounts.actors import COMMAND_LINE
from common.findings import Refusal
from players.importing.widgets import CellWidget
from players.models import Player
from rating_engine.values import Performance
from ratings.models import RatingList
from ratings.opening.columns import OPENING, UNFINISHED
from ratings.opening.files import import_list, parse_opening
from ratings.storage.lists import read_entries
from tests.office import ratings_on, run
from tests.players.helpers import merge, player, register

pytestmark = pytest.mark.django_db

DAY = date(2024, 7, 1)
LIST = """编号,姓名,性别,等级分,局数,最后比赛日期,状态
001,王伟,男,"2,310",41,2024/3/7,活跃
002,李娜,女,2150,,,不活跃
003,张三,男,2050,,,
004,赵四,男,0,,,
"""


def load(table=LIST, results=None, system="draughts-100"):
    unfinished = UNFINISHED.read(results.encode()) if results else None
    file = parse_opening(OPENING.read(table.encode()))
    return import_list(COMMAND_LINE, system, DAY, file, results=unfinished)


def listed():
    numbers = dict(Player.objects.values_list("id", "number"))
    entries = read_entries(RatingList.objects.get())
    return {numbers[pk]: entry for pk, entry in entries.items()}


def places_of_errors(*arguments):
    with pytest.raises(Refusal) as refused:
        load(*arguments)
    assert not RatingList.objects.exists()
    return [str(finding.where) for finding in refused.value.findings]


def test_a_list_registers_its_players_and_says_what_it_assumed():
    opened = load()
    figures = attrgetter("status", "rating", "games", "last_played", "female")
    assert {number: figures(entry) for number, entry in listed().items()} == {
        "001": ("active", 2310, 41, date(2024, 3, 7), False),
        "002": ("inactive", 2150, 30, date(2022, 6, 30), True),
        "003": ("active", 2050, 30, DAY, False),
    }
    assert player("004").name == "赵四"
    assert list(opened.totals.values()) == [3, 2, 1, 1, 6510, 2310, 2050]
    assert list(map(str, opened.assumptions)) == [
        "No game count, so taken to have 30 games: 2",
        "No last-played date, so taken to have played on 2024-07-01: 1",
        "Inactive with no last-played date, so taken to have played on 2022-06-30: 1",
        "No rating, so in the register but not on the list: 1",
    ]


def test_errors_in_players_and_in_figures_come_together_and_register_nobody():
    register("P1,王伟,M,")
    table = """id,name,sex,rating,games,last_played,status
P1,李娜,,2100,,,
P2,,,2100,,,
P3,张三,M,,,,
P4,赵四,M,2.100,-1,2999-01-01,retired
P5,钱五,M,2100,,,removed"""
    cells = ["B2", "B3", "D4", "D5", "E5", "F5", "G5", "G6"]
    assert places_of_errors(table) == [f"cell {cell}" for cell in cells]
    assert Player.objects.count() == 1


def test_the_kept_records_row_stands_and_a_merged_number_leads_to_it():
    register("A,王伟,M,", "B,王伟,M,", "C,李娜,F,", "D,李娜,M,")
    merge("A", "B")
    merge("C", "D")
    load("id,rating\nB,2200\nA,2100\nD,1900")
    assert {number: (each.rating, each.female) for number, each in listed().items()} == {
        "A": (2100, False),
        "C": (1900, True),
    }


def test_unfinished_results_wait_for_a_first_rating():
    load(
        results="编号,结束日期,局数,得分,对手平均分\n004,2024-05-01,4,6,2100\n004,2024-01-01,3,3,2200"
    )
    assert listed()["004"].memory.pool == (
        Performance(event=None, end=date(2024, 1, 1), games=3, halves=3, average=2200, rating=2200),
        Performance(event=None, end=date(2024, 5, 1), games=4, halves=6, average=2100, rating=2125),
    )


def test_impossible_unfinished_results_are_refused():
    rows = [
        "001,2024-05-01,4,6,2100",
        "999,2024-05-01,4,6,2100",
        "004,2024-05-01,4,2.5,2100",
        "004,,4,9,2100",
    ]
    results = "\n".join(["id,end,games,score,average", *rows])
    assert places_of_errors(LIST, results) == [
        f"results, cell {cell}" for cell in ("A2", "A3", "D4", "B5")
    ]
    with pytest.raises(Refusal, match="does not collect"):
        load(LIST, results, "chess-amateur")


@pytest.mark.parametrize(
    ("figures", "cell"), [("9,10,2100,42125", "F2"), ("3000,6000,2100,2200", "D2")]
)
def test_an_unfinished_result_that_no_list_could_hold_is_refused(figures, cell):
    results = f"id,end,games,score,average,performance\n004,2024-05-01,{figures}"
    assert places_of_errors(LIST, results) == [f"results, cell {cell}"]


def test_the_command_has_a_dry_run_a_prefix_and_replaces_only_when_asked(tmp_path):
    file = tmp_path / "list.csv"

    def run(rating, *options):
        file.write_text(f"id,name,sex,rating\n1,王伟,M,{rating}", encoding="utf-8")
        fixed = ["--system", "chess-amateur", "--date", "2024-02-01", "--id-prefix", "GD"]
        call_command("import_list", file, *fixed, *options, stdout=StringIO(), stderr=StringIO())

    run(1500, "--dry-run")
    assert not (Player.objects.exists() or RatingList.objects.exists())
    run(1600)
    with pytest.raises(CommandError, match="already has an opening list"):
        run(1700)
    run(1800, "--replace")
    assert listed()["GD1"].rating == 1800


@pytest.mark.django_db(transaction=True)
def test_the_command_reads_every_cell_outside_its_transaction(tmp_path):
    path = tmp_path / "opening.csv"
    path.write_text("id,name,sex,rating\n1,王小明,M,2100\n", encoding="utf-8")
    clean_column = CellWidget.clean_column
    was_in_transaction = set()

    def watched(widget, cells, **options):
        was_in_transaction.add(connection.in_atomic_block)
        return clean_column(widget, cells, **options)

    with patch.object(CellWidget, "clean_column", watched):
        run("import_list", path, "--system", "draughts-100", "--date", DAY)
    assert was_in_transaction == {False}
    assert ratings_on("draughts-100", DAY) == {"1": 2100}
