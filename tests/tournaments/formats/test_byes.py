from pathlib import Path

import pytest

from tournaments.display.crosstable import crosstable_of
from tournaments.formats import read_file
from tournaments.formats.fmjd.writing import write_fmjd
from tournaments.formats.game_list.template import write_template
from tournaments.formats.stages import join_stages
from tournaments.formats.trf.writing import write_trf
from tournaments.report import ReportGame

TYPED = Path(__file__).parent / "typed"
AS_PRINTED = [
    11,
    11,
    11,
    10,
    8,
    7,
    7,
    7,
    6,
    6,
    5,
    5,
    4,
]  # In halves, by place. Seven of them had a bye.
FILES = [
    ("crosstable-gbk.csv", "chess-amateur"),
    ("names-padded-by-character.trf", "chess-amateur"),
    ("record-sheet-running-totals.csv", "draughts-100"),
]


def read(data, system):
    return read_file(data, system)[0].report


def totals(report):
    return [
        row.halves
        for row in crosstable_of(report, {each.no: each.name for each in report.players}).rows
    ]


@pytest.fixture
def report():
    return read((TYPED / FILES[0][0]).read_bytes(), "chess-amateur")


@pytest.mark.parametrize(("name", "system"), FILES)
def test_the_results_table_has_the_points_that_the_file_printed(name, system):
    assert totals(read((TYPED / name).read_bytes(), system)) == AS_PRINTED


@pytest.mark.parametrize("write", [write_trf, write_fmjd, write_template])
def test_byes_survive_an_export(report, write):
    assert totals(read(write(report), report.system)) == AS_PRINTED


def test_a_game_entered_in_place_of_a_bye_takes_its_points_away(report):
    report.games.append(ReportGame(round=4, white=5, black=1, outcome="black"))
    assert totals(report)[0] == AS_PRINTED[0] - 2


def test_the_byes_of_stages_add_up(report):
    all_return = {(2, each.no): each.no for each in report.players}
    joined = join_stages([report, report], all_return)
    assert {each.byes for each in joined.report.players} == {None, 2}
