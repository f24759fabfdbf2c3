import re
from datetime import date
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from common.spreadsheets.reading import read_sheets
from ratings.opening.loading import OpeningRow, open_system
from tests.desks.arbiter.browsing import address, send
from tests.tournaments.events import NAMES, by_name, drafted, register, report_of
from tournaments.formats import read_file
from tournaments.submissions.drafts import edit_draft
from tournaments.submissions.sources import OriginalFile
from tournaments.validation.fingerprints import digest_of


def rows_of(response):
    return read_sheets(response.getvalue())[0].rows


@pytest.mark.parametrize("kind", ["trf", "fmjd", "template"])
def test_an_export_reads_back_with_the_same_games(arbiter_client, draft, kind):
    (reading,) = read_file(
        arbiter_client.get(address("paper", draft, kind)).content, "chess-amateur"
    )
    assert (digest_of(reading.report), reading.report.start) == (draft.digest, draft.report.start)


def test_the_calculation_sheet_has_each_figure_as_a_number(arbiter_client, draft):
    header, first = rows_of(arbiter_client.get(address("paper", draft, "sheet")))[2:4]
    figures = dict(zip(header, first, strict=False))
    # The player loses all three games, and everyone is at 1500: 10 × (0 − 1.5).
    assert [figures[key] for key in ("Rating", "Expected score", "Score", "K", "Change")] == [
        "1500",
        "1.5",
        "0",
        "10",
        "-15",
    ]


def test_the_fee_slip_gives_three_per_cent_to_the_fen(arbiter_client, arbiter_actor, draft):
    edit_draft(arbiter_actor, draft, entry_fees=Decimal("1234.50"))
    assert "37.04" in arbiter_client.get(address("fee-slip", draft)).text


def test_the_results_table_marks_first_ratings(arbiter_client, arbiter_actor):
    draft = drafted(
        arbiter_actor, report_of(by_name(*NAMES, "陈九", "褚十", sex="M"), system="chess-local")
    )
    table = arbiter_client.get(address("results", draft)).text
    assert "钱双双 ★" in table
    assert "赵一鸣 ★" not in table  # The player scored nothing.


def test_attached_rules_come_back_only_as_a_download(arbiter_client, draft):
    arbiter_client.post(
        address("rules", draft), {"rules": SimpleUploadedFile("rules.html", b"<script>")}
    )
    response = arbiter_client.get(address("rules", draft))
    assert (response.getvalue(), response["Content-Type"]) == (
        b"<script>",
        "application/octet-stream",
    )


def test_an_original_is_reached_only_through_its_own_event(
    arbiter_client, other_arbiter_actor, draft
):
    others = drafted(other_arbiter_actor, draft.report, [OriginalFile("a.csv", b"private")])
    digest = others.originals[0].digest
    assert arbiter_client.get(address("original", others, digest)).status_code == 404
    assert arbiter_client.get(address("original", draft, digest)).status_code == 404


@pytest.fixture
def seeding(arbiter_client, officer_actor):
    (adult,) = register("赵一鸣")
    register("王小明", "王小明", birth="2018-05-06", first=2, title="六级棋士", fide_id="8600001")
    open_system(
        officer_actor, "chess-amateur", date(2025, 2, 1), [OpeningRow(adult.pk, False, 1820)]
    )
    return arbiter_client.get(
        reverse("arbiter:seeding"), {"system": "chess-amateur", "day": "2025-03-01"}
    )


def test_a_regions_seeding_list_keeps_children_masked(seeding):
    header, adult, child, _namesake = rows_of(send(seeding, "day", whole="swiss-manager"))
    assert (
        ",".join(header)
        == "ID_No,Name,Sex,Fed,Clubnumber,ClubName,Birthday,Rtg_Nat,Fide_No,Rtg_Int"
    )
    assert (adult[1], adult[7]) == ("赵一鸣", "1820")
    assert list(filter(None, child)) == ["P2", "王**", "m", "CHN", "广东", "2018", "1550"]


def test_an_entry_list_is_seeded_once_its_namesakes_are_told_apart(seeding):
    entries = "李娜 女\n王小明\nP1"
    undecided = send(seeding, "day", entries=entries, entrants="excel")
    assert "Choose who is meant by: 王小明" in undecided.text
    choice = {re.search('name="(line-[^"]+)" value="P3"', undecided.text)[1]: "P3"}
    rows = rows_of(send(undecided, "day", entries=entries, entrants="excel", **choice))[3:]
    assert [(row[0], row[1], row[6]) for row in rows] == [
        ("P1", "赵一鸣", "1820"),
        ("P3", "王小明", "1550"),
        ("", "李娜", "1300"),
    ]
