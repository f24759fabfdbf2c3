"""A spool gives back what a list would, wherever its blocks end."""

import pytest

from common import batches
from common.batches import Spool, in_batches, sorted_spool


def test_the_last_batch_has_the_rest():
    assert list(in_batches(range(5), 2)) == [[0, 1], [2, 3], [4]]
    assert list(in_batches([], 2)) == []


@pytest.mark.parametrize("length", [0, 1, 3, 4, 9, 10])
def test_a_spool_reads_like_a_list(length, monkeypatch):
    monkeypatch.setattr(batches, "ITEMS_IN_A_BLOCK", 3)
    monkeypatch.setattr(batches, "MOST_BYTES_IN_MEMORY", 20)
    rows = [["王", str(number)] for number in range(length)]
    spool = Spool(rows[:4])
    for row in rows[4:]:
        assert spool[0] == rows[0]  # Reading must not move the place of the next write.
        spool.append(row)

    assert len(spool) == length
    assert list(zip(spool, spool, strict=True)) == list(zip(rows, rows, strict=True))
    assert [spool[index] for index in range(-length, length)] == rows + rows
    assert spool[2:8] == rows[2:8]
    with pytest.raises(IndexError):
        spool[length]


@pytest.mark.parametrize("letters", ["", "b", "王bca李abdc"])
def test_sorting_reaches_across_batches(letters, monkeypatch):
    monkeypatch.setattr(batches, "ITEMS_IN_A_BLOCK", 2)
    monkeypatch.setattr(batches, "ITEMS_SORTED_AT_ONCE", 3)
    pairs = [(letter, -place) for place, letter in enumerate(letters)]
    assert list(sorted_spool(pairs, tuple[str, int])) == sorted(pairs)
