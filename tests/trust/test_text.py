"""What a user typed stays text wherever it goes, and a number keeps its leading zeros."""

import csv
import email.policy
import html
import io
import json
import re

import openpyxl
import pytest
from django.core import mail

from accounts.notices import mail_due_notices
from operations.backups.writing import write_backup
from players.models import Player
from tests.office import AMATEUR, run
from tests.trust.routes import ROUTES, Route
from tests.trust.scene import AWKWARD, NAMES, TODAY, set_scene
from tests.trust.visits import Visitor
from tournaments.formats import read_file
from tournaments.models import Section

NUMBERS = set(NAMES)
SEEDING = {"system": AMATEUR, "day": TODAY, "entries": "\n".join(NAMES), "region": "广东"}
SEEDING_LISTS = [
    Route("/desk/arbiter/seeding/", set(), SEEDING | {button: layout})
    for button in ("entrants", "whole")
    for layout in ("excel", "swiss-manager")
]


@pytest.fixture
def reader(officer, officer_actor, arbiter_actor, set_today):
    set_today(TODAY)
    return Visitor(officer, set_scene("广东/深圳", arbiter_actor, officer_actor))


def kind_of(reply):
    name = re.search(r"\.(\w+)\"?$", reply.headers.get("Content-Disposition", ""))
    return name[1] if name else reply.headers.get("Content-Type", "").split(";")[0]


def cells_of(reply):
    """Those that hold text. None may be a formula."""
    if kind_of(reply) == "csv":
        cells = [
            cell
            for row in csv.reader(io.StringIO(reply.content.decode("utf-8-sig")))
            for cell in row
        ]
        assert not [cell for cell in cells if re.match(r"\s*([=@]|[-+](?![\d.]*$))", cell)]
        return {cell.removeprefix("'") for cell in cells}
    cells = [
        cell
        for sheet in openpyxl.load_workbook(io.BytesIO(reply.content))
        for row in sheet
        for cell in row
    ]
    assert not [cell.value for cell in cells if cell.data_type == "f"]
    return {cell.value for cell in cells if cell.data_type == "s"}


def test_no_page_takes_a_name_for_markup(reader):
    replies = [reader.get(route) for route in ROUTES] + [
        reader.post(Route("/desk/arbiter/seeding/", set(), SEEDING))
    ]
    pages = [reply.text for reply in replies if kind_of(reply) == "text/html"]
    assert not [
        found
        for page in pages
        for found in re.findall(r'.{0,80}(?:<[iu] id=|id="x"|<b>(?!.*</b>)).{0,80}', page)
    ]
    assert not [
        found for page in pages for found in re.findall(r".{0,80}&amp;(?:lt|quot);.{0,80}", page)
    ]
    for name in [*NAMES.values(), '<u id="x">']:
        assert sum(html.escape(name) in page for page in pages) >= 10


def test_no_table_holds_a_formula_and_each_keeps_names_and_numbers_whole(reader):
    replies = {route.address: reader.get(route) for route in ROUTES}
    replies |= {str(route.form): reader.post(route) for route in SEEDING_LISTS}
    del replies["/desk/arbiter/template/"]  # The blank one.
    tables = {
        address: cells_of(reply)
        for address, reply in replies.items()
        if kind_of(reply) in ("csv", "xlsx")
    }
    assert "010" in tables.pop("/family/{family}/data.xlsx")  # It holds one player only.
    # These hold events, and no players.
    assert " ".join(AWKWARD.split()) in tables.pop("/desk/officer/fees/?format=xlsx")
    assert "Sent on" in tables.pop("/desk/officer/filings/fmjd/?format=xlsx")
    # These hold only totals.
    assert "Lapses" in tables.pop("/statistics/?xlsx=1")
    assert "Lapses" in tables.pop("/desk/officer/statistics/?xlsx=1")
    assert "Drift" in tables.pop("/desk/officer/systems/chess-amateur/health/?xlsx=1")
    assert len(tables) == 14
    assert {
        address: lost
        for address, cells in tables.items()
        if (lost := {"=1+1", "<b>", *NUMBERS} - cells)
    } == {}


def test_no_files_name_breaks_out_of_its_header(reader):
    headers = [
        header
        for route in ROUTES
        if (header := reader.get(route).headers.get("Content-Disposition"))
    ]
    assert sum("Bcc" in header for header in headers) == 6
    for header in headers:
        parsed = email.policy.default.header_factory("Content-Disposition", header)
        assert (parsed.defects, list(parsed.params)) == ((), ["filename"])
        assert parsed.params["filename"].isprintable() and not {"/", "\\"} & set(
            parsed.params["filename"]
        )


def test_the_api_gives_names_and_numbers_as_they_are(reader):
    listed = json.loads(reader.get(Route("/api/v1/lists/chess-amateur/2025-04-01", set())).content)
    assert {(row["id"], row["name"]) for row in listed["items"]} > set(list(NAMES.items())[:3])


def test_a_line_break_in_an_events_name_adds_no_header_to_a_mail(reader, settings):
    settings.HAS_MAIL_SERVER = True
    mail_due_notices()
    messages = [each.message() for each in mail.outbox]
    assert sum("Bcc: cup@example.org" in each.subject for each in mail.outbox) >= 6
    assert {header for message in messages for header in message} <= {
        *(
            "Content-Type",
            "MIME-Version",
            "Content-Transfer-Encoding",
            "Subject",
            "From",
            "To",
            "Date",
            "Message-ID",
        )
    }
    assert {address for each in mail.outbox for address in each.recipients()} == {
        "arbiter@example.org",
        "officer@example.org",
    }


@pytest.mark.parametrize("paper", ["trf", "template", "fmjd"])
def test_a_report_that_is_written_and_read_again_has_the_same_players_and_games(reader, paper):
    event = Section.objects.get(pk=reader.scene["waiting"])
    written = reader.get(Route(f"/desk/arbiter/events/{{waiting}}/papers/{paper}/", set())).content
    [reading] = read_file(written, AMATEUR)
    assert {
        (each.id or each.fide_id or each.fmjd_id): each.name for each in reading.report.players
    } == NAMES
    assert reading.report.games == event.current.report.games
    assert reading.report.name == event.name
    assert b"\nBcc" not in written


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_exported_register_is_imported_again_without_a_change(reader, tmp_path, kind):
    file = tmp_path / f"players.{kind}"
    file.write_bytes(reader.get(Route(f"/desk/register/export/?format={kind}", set())).content)
    before = list(Player.objects.values())
    run("import_players", file, "--rename")
    assert list(Player.objects.values()) == before


def test_an_exported_list_and_a_backup_carry_names_and_numbers_to_another_office(
    transactional_db, reader, new_office, tmp_path
):
    asked = ["export_list", "--system", AMATEUR, "--date", "2025-04-01"]
    exported = run(*asked)
    file = tmp_path / "list.csv"
    file.write_text(exported, "utf-8")
    write_backup(tmp_path / "office.zip")
    restored = new_office()
    restored.run("restore", tmp_path / "office.zip")
    assert restored.run(*asked).splitlines() == exported.splitlines()
    restored.run("import_list", file, "--system", "draughts-64", "--date", "2025-04-01")
    copied = restored.run("export_list", "--system", "draughts-64", "--date", "2025-04-01")
    assert {
        row["id"]: row["name"].removeprefix("'") for row in csv.DictReader(io.StringIO(copied))
    } == NAMES
