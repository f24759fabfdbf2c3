"""An import reads its file before it takes the lock, and checks the register only afterwards."""

from unittest.mock import patch

import pytest
from django.core.management import call_command
from django.db import connection

from accounts.actors import COMMAND_LINE
from players.importing.columns import PLAYERS
from players.importing.parsed_files import parse_file
from players.importing.register_files import NO_OPTIONS, import_parsed
from players.models import SearchKey
from players.search import index
from tests.players.helpers import load, player

TABLE = "id,name,sex,birth_date\n1,王小明,M,2012-03-04\n2,李娜,F,2011\n"


@pytest.mark.django_db(transaction=True)
def test_the_command_works_out_search_keys_outside_its_transaction(tmp_path):
    path = tmp_path / "players.csv"
    path.write_text(TABLE, encoding="utf-8")
    name_keys = index.name_keys
    was_in_transaction = []

    def watched_name_keys(name):
        was_in_transaction.append(connection.in_atomic_block)
        return name_keys(name)

    with patch.object(index, "name_keys", watched_name_keys):
        call_command("import_players", str(path))
    assert was_in_transaction == [False, False]
    stored = SearchKey.objects.filter(player=player("1")).values_list("key", flat=True)
    assert set(stored) == {"#1", *name_keys("王小明")}


@pytest.mark.django_db
def test_a_player_who_is_registered_while_the_file_is_read_is_not_added_again():
    parsed = parse_file(PLAYERS.read(TABLE.encode()))
    load("id,name,sex\n2,李娜,F\n")
    imported = import_parsed(COMMAND_LINE, parsed, NO_OPTIONS)
    assert (imported.added, imported.updated) == (1, 1)
    assert player("2").birth == "2011"
