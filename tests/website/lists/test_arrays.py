"""The arrays that list pages read: made ahead, kept right, and never read whole by a request."""

import os
import shutil

import numpy as np
import pytest
from django.core.cache import caches
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from accounts.actors import COMMAND_LINE
from operations.housekeeping import tidy
from players.register import edit_player
from publication.corrections.requests import Withdraw
from ratings.arrays import register
from ratings.arrays.entries import entries_path, load_entries
from ratings.arrays.files import arrays_folder, load_arrays
from ratings.arrays.upkeep import prepare_arrays
from ratings.models import Revision
from tests import office
from tests.office import AMATEUR, run
from tests.website.lists.reading import listed
from website.lists.public_list import forget_lists, latest_public_list

LATEST = f"{AMATEUR}/latest"


@pytest.fixture
def players_read(monkeypatch):
    """The keys of the players whose facts are read from the database."""
    keys = []
    fetch_rows = register.fetch_rows

    def noting(query):
        rows = fetch_rows(query)
        keys.extend(row[0] for row in rows)
        return rows

    monkeypatch.setattr(register, "fetch_rows", noting)
    monkeypatch.setattr(register, "MOST_UNSHARED_READS", 2)
    return keys


def start_a_process():
    forget_lists()
    caches["pages"].clear()


def women(client):
    return listed(client, LATEST, "id", sex="F")


def reads_entries(client):
    start_a_process()
    with CaptureQueriesContext(connection) as queries:
        assert women(client) == ["K7"]
    return any("ratings_listentry" in query["sql"] for query in queries)


def test_a_list_is_issued_with_its_file(client, events):
    assert not reads_entries(client)


def test_files_are_made_again_before_serving(client, events, players_read):
    shutil.rmtree(arrays_folder())
    prepare_arrays()
    players_read.clear()
    assert not reads_entries(client)
    assert players_read == []


@pytest.mark.parametrize("damage", [lambda data: data[:200], lambda data: b"", bytes.swapcase])
def test_a_damaged_file_is_made_again(client, events, damage):
    for path in arrays_folder().iterdir():
        path.write_bytes(damage(path.read_bytes()))
    assert reads_entries(client)
    assert not reads_entries(client)


def test_a_folder_that_cannot_be_written_stops_nothing(client, events):
    shutil.rmtree(arrays_folder())
    arrays_folder().touch()
    assert reads_entries(client)
    arrays_folder().unlink()


def test_the_file_from_an_issue_is_the_one_that_the_database_gives(events):
    def contents():
        arrays = [load_entries(revision) for revision in Revision.objects.order_by("pk")]
        return [
            [(*figures, each.rules[rule]) for *figures, rule in each.records.tolist()]
            for each in arrays
        ]

    issued = contents()
    shutil.rmtree(arrays_folder())
    assert contents() == issued
    assert len(issued) > 1 and all(issued)


def test_an_edit_costs_one_row_and_a_name_none(client, events, players_read):
    women(client)
    players_read.clear()
    before = latest_public_list(AMATEUR)
    edit_player(COMMAND_LINE, "B", name="张三", consent="no")
    assert latest_public_list(AMATEUR) is before
    assert "张**" in listed(client, LATEST, "name")
    edit_player(COMMAND_LINE, "B", sex="F")
    assert women(client) == ["B", "K7"]
    assert players_read == [office.player("B").pk]


def test_many_edits_are_read_by_one_process_only(client, events, players_read):
    women(client)
    for number in "A1", "A2", "B":
        edit_player(COMMAND_LINE, number, sex="F")
    assert set(women(client)) == {"A1", "A2", "B", "K7"}
    players_read.clear()
    start_a_process()
    assert set(women(client)) == {"A1", "A2", "B", "K7"}
    assert players_read == []


def test_a_file_from_a_history_that_was_undone_is_not_used(client, events, players_read):
    with transaction.atomic():
        edit_player(COMMAND_LINE, "B", sex="F")
        prepare_arrays()
        transaction.set_rollback(True)
    edit_player(COMMAND_LINE, "A1", title="FM")
    start_a_process()
    assert women(client) == ["K7"]


def test_erasure_takes_the_birth_year_out_of_filters_and_files(client, events):
    def stored_years():
        stored = load_arrays(register.register_path())
        return stored["records"]["birth_year"] if stored else np.zeros(0)

    year = office.player("K7").birth_year
    prepare_arrays()
    assert year in stored_years()
    assert listed(client, LATEST, "id", age="U12") == ["K7"]
    run("erase_player", "K7", "--reason", "asked")
    assert year not in stored_years()
    assert listed(client, LATEST, "id", age="U12") == []


def test_tidying_keeps_only_the_files_in_use(events):
    office.correct(Withdraw(events.listed))
    prepare_arrays()
    (arrays_folder() / "list-0-discarded.npz").touch()
    for path in arrays_folder().iterdir():
        os.utime(path, (0, 0))
    tidy()
    in_use = {register.register_path(), *map(entries_path, Revision.objects.all())}
    assert set(arrays_folder().iterdir()) == in_use
