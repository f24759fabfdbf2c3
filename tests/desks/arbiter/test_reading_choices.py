"""The arbiter can choose a file's encoding, and map its columns even if it reads without that."""

from django.urls import reverse

from tests.desks.arbiter.browsing import CROSSTABLE, address, newest, send, upload
from tournaments.models import Section

TWO_RATINGS = "No,Name,RtgI,RtgN,R1\n1,Li Na,1500,1600,2w1\n2,Wu Yi,1400,1700,1b0\n"
NATIONAL = ["no", "name", "", "rating", "round"]


def ratings():
    return [player.rating for player in newest().report.players]


def test_the_chosen_encoding_holds_through_the_mapping_page(arbiter_client):
    data = "No,Name,R1\n1,陳小華,2w1\n2,Wu Yi,1b0\n".encode("big5")
    assert "wrong encoding" in upload(arbiter_client, data).text
    page = upload(arbiter_client, data, encoding="big5", map_columns="on")
    send(page, having="carried", role=["no", "name", "round"])
    assert newest().report.players[0].name == "陳小華"


def test_a_pasted_table_is_not_decoded_again(arbiter_client):
    upload(arbiter_client, pasted=CROSSTABLE, encoding="gb18030")
    assert newest().report.players[0].name == "赵一鸣"


def test_a_drafts_file_can_be_mapped_after_it_was_read(arbiter_client):
    page = upload(arbiter_client, TWO_RATINGS.encode())
    assert ratings() == [1500, 1400]
    assert "Map the columns" in page.text
    again = {"read_again": "", "map_columns": "on"}
    page = arbiter_client.post(address("upload-version", newest()), again)
    send(page, having="carried", role=NATIONAL)
    assert (ratings(), Section.objects.count()) == ([1600, 1700], 1)


def test_the_same_file_mapped_otherwise_is_not_the_earlier_draft(arbiter_client):
    upload(arbiter_client, TWO_RATINGS.encode())
    page = upload(arbiter_client, TWO_RATINGS.encode(), map_columns="on")
    send(page, having="carried", role=NATIONAL)
    assert ratings() == [1600, 1700]
    page = upload(arbiter_client, TWO_RATINGS.encode(), map_columns="on")
    assert "uploaded this file before" in send(page, having="carried", role=NATIONAL).text


def test_only_a_table_can_be_mapped(arbiter_client):
    page = upload(arbiter_client, b'{"players": []}', map_columns="on")
    assert page.wsgi_request.path == reverse("arbiter:upload")
    assert "Columns can be mapped only" in page.text
