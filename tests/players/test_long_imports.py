"""An import works in batches, and what it checks and stores reaches across them."""

import pytest

from accounts.actors import COMMAND_LINE
from common import batches
from common.findings import Refusal
from players.importing import parsed_files, records
from players.importing.columns import PLAYERS
from players.importing.parsed_files import parse_file
from players.importing.register_files import NO_OPTIONS, import_parsed
from players.models import Player, SearchKey
from players.search import index
from tests.players.helpers import load, player

pytestmark = pytest.mark.django_db

HEADER = "id,name,sex,birth_date,registered_from\n"
FILLER = "".join(f"F{row},赵{given},F,2010,\n" for row, given in enumerate("一二三四五六七"))


@pytest.fixture(autouse=True)
def tiny_batches(monkeypatch):
    monkeypatch.setattr(batches, "ITEMS_IN_A_BLOCK", 2)
    monkeypatch.setattr(batches, "MOST_BYTES_IN_MEMORY", 10)
    monkeypatch.setattr(parsed_files, "ROWS_AT_ONCE", 3)
    monkeypatch.setattr(records, "NEWCOMERS_AT_ONCE", 3)
    monkeypatch.setattr(batches, "ITEMS_SORTED_AT_ONCE", 5)


def parse(rows):
    return parse_file(PLAYERS.read((HEADER + rows).encode()))


def assert_everyone_has_their_keys():
    for each in Player.objects.all():
        stored = SearchKey.objects.filter(player=each).values_list("key", flat=True)
        assert set(stored) == {index.number_key(each.number), *index.name_keys(each.name)}


def test_every_row_gets_its_own_record_and_keys():
    load("id,name,sex\nK,李娜,F\n")
    rows = f",王　伟,M,03/04/2012,2024-01-01\n{FILLER}K,李娜,F,2011,\n7,周南,M,25/12/2012,\n"
    imported = import_parsed(COMMAND_LINE, parse(rows), NO_OPTIONS)

    assert (imported.added, imported.updated) == (9, 1)
    in_order = [player(each.number) for each in imported.records]
    assert [each.pk for each in imported.players()] == [each.pk for each in in_order]
    assert [each.name for each in in_order] == [
        "王伟",
        *(f"赵{n}" for n in "一二三四五六七"),
        "李娜",
        "周南",
    ]
    assert in_order[0].birth == "2012-04-03"  # The last row shows that days come first.
    assert in_order[0].registrations == [["2024-01-01", None]]
    assert_everyone_has_their_keys()


def test_a_number_that_a_later_batch_has_is_not_given_out():
    load("name,sex\n李娜,F\n")
    coming = int(Player.objects.get().number) + 1
    imported = import_parsed(
        COMMAND_LINE, parse(f",王伟,M,,\n{FILLER}{coming},周南,M,,\n"), NO_OPTIONS
    )
    assert next(iter(imported.records)).number == str(coming + 1)


@pytest.mark.parametrize(
    ("first", "last", "places"),
    [
        ("A,王伟,M,,", "A,周南,M,,", ["cell A10"]),
        ("A,王伟,M,,", "a,周南,M,,", ["cell A10"]),
        (",王伟,M,2012-03-04,", ",王伟,M,2012-03-04,", ["row 2", "row 10"]),
        ("A,王伟,M,,", "B,周**,M,,", ["cell B10"]),
    ],
)
def test_an_error_in_the_last_batch_stops_the_whole_file(first, last, places):
    with pytest.raises(Refusal) as refused:
        import_parsed(COMMAND_LINE, parse(f"{first}\n{FILLER}{last}\n"), NO_OPTIONS)
    assert [str(finding.where) for finding in refused.value.findings] == places
    assert not Player.objects.exists()


def test_keys_follow_a_register_that_changes_while_the_file_is_read():
    load("id,name,sex\nF2,赵三,F\n")
    parsed = parse(FILLER)
    Player.objects.update(number="X")
    SearchKey.objects.filter(key="#f2").update(key="#x")
    load("id,name,sex\nF5,赵六,F\n")
    assert import_parsed(COMMAND_LINE, parsed, NO_OPTIONS).added == 6
    assert_everyone_has_their_keys()
