"""A register or an opening list is read in the encoding that the user chooses."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from players.models import Player

BIG5 = "id,name,sex,rating\nA1,陳小華,F,1500\n".encode("big5")


def test_the_import_page_reads_the_chosen_encoding(officer_client):
    sent = {"file": SimpleUploadedFile("a.csv", BIG5), "encoding": "big5"}
    assert "陳小華" in officer_client.post("/desk/register/import/", sent, follow=True).text


@pytest.mark.parametrize(
    "command",
    [["import_players"], ["import_list", "--system", "chess-amateur", "--date", "2025-01-01"]],
)
def test_a_garbled_name_is_refused_until_the_encoding_is_given(db, tmp_path, command):
    path = tmp_path / "a.csv"
    path.write_bytes(BIG5)
    with pytest.raises(CommandError, match="wrong encoding"):
        call_command(*command, str(path), "--encoding", "windows-1252")
    call_command(*command, str(path), "--encoding", "Big5")
    assert Player.objects.get().name == "陳小華"
