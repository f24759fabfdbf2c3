"""Pairing sheets on the upload page."""

from tests.desks.arbiter.browsing import newest, send, upload
from tests.tournaments.formats.invented import results
from tests.tournaments.formats.test_pairings import EVENT, RESULTS, ROUNDS
from tournaments.models import Section

ROLES = ["board", "white_no", "white_name", "", "outcome", "", "black_name", "black_no"]


def with_odd_headers(text):
    return text.replace("白方", "甲").replace("黑方", "乙").encode()


def test_a_file_for_each_round_makes_one_draft(arbiter_client):
    upload(arbiter_client, *(each.encode() for each in reversed(ROUNDS)))
    assert Section.objects.count() == 1
    assert (results(newest().report), newest().report.stages) == (RESULTS, 1)
    assert len(newest().originals) == 3


def test_unknown_headers_are_mapped_on_screen(arbiter_client):
    page = upload(arbiter_client, with_odd_headers(EVENT))
    assert "Say which columns hold White" in send(page, "carried").text
    send(page, "carried", role=ROLES)
    assert results(newest().report) == RESULTS


def test_one_mapping_serves_the_files_of_all_the_rounds(arbiter_client):
    send(upload(arbiter_client, *map(with_odd_headers, ROUNDS)), "carried", role=ROLES)
    assert results(newest().report) == RESULTS
