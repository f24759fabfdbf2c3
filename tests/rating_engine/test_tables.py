"""The two CSV files hold the figures as the draughts regulation prints them."""

import csv
from pathlib import Path

import pytest

from rating_engine.tables import dp, pd, percentage, rounded, row_label


def printed(name):
    with (Path(__file__).parent / name).open() as file:
        return [[int(cell) if cell else None for cell in row] for row in list(csv.reader(file))[1:]]


@pytest.mark.parametrize(
    ("tenths", "whole"), [(21124, 2112), (21125, 2113), (21135, 2114), (-5, 0), (-6, -1)]
)
def test_g1_halves_are_rounded_up(tenths, whole):
    assert rounded(tenths, 10) == whole


def test_g2_table_1_is_as_printed():
    assert [[percent, dp(percent)] for percent in range(1, 100)] == printed("table_1.csv")


def test_g2_a_full_score_and_no_points_take_the_nearest_rows():
    assert (dp(100), dp(0)) == (677, -677)


def test_g2_the_share_is_rounded_half_up_before_it_is_looked_up():
    assert [percentage(halves, 4) for halves in (1, 3, 5)] == [13, 38, 63]


def test_g2_table_2_is_as_printed_for_every_difference():
    rows = printed("table_2.csv")
    assert len(rows) == 51
    for low, high, higher, lower in rows:
        for difference in range(low, (high or 3000) + 1):
            assert (pd(difference), pd(-difference)) == (higher, lower)
            assert row_label(difference) == row_label(-difference)
            assert row_label(difference) == (f"{low}–{high}" if high else f"≥ {low}")
