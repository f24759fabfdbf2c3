"""An erasure takes nothing from anyone else, and nothing brings the details back."""

import pytest
from django.core.management import CommandError
from django.db import DatabaseError, transaction

from accounts.actors import COMMAND_LINE
from accounts.models import AuditEntry, ErasurePermit
from common.findings import Refusal
from families.erasure.erasing import erase_player, preview_erasure
from families.links import add_link
from players.clubs.editing import set_club
from players.clubs.history import latest_clubs
from players.register import edit_player
from publication.corrections.requests import Merge
from publication.models import Correction
from ratings.models import Approval, PastRecord
from tests.families.conftest import register_child
from tests.office import AMATEUR, approved, correct, open_with, player, report_of, run
from tournaments.entrants.identifying import identify_entrants
from tournaments.entrants.links import Link
from tournaments.models import Submission, as_json
from tournaments.report import Reading
from tournaments.submissions.drafts import start_draft, start_version
from tournaments.submissions.sources import OriginalFile


@pytest.fixture(autouse=True)
def _children(db, set_today):
    set_today("2025-02-20")
    register_child("P1", "王伟")
    register_child("P3", "王伟明")
    open_with(AMATEUR, "2025-01-01", P1=1600, P3=1600, B=1600)


def report_with(games, start="2025-01-10", **facts):
    report = report_of(AMATEUR, start, games, **facts)
    for entrant in report.players:
        entrant.name = player(entrant.id).name
    return report


def draft_with_only_a_name(name="王伟", **facts):
    report = report_with("P1-B:1", "2025-02-10")
    for field, value in ({"id": None, "name": name} | facts).items():
        setattr(report.players[0], field, value)
    return start_draft(COMMAND_LINE, Reading(report))


def names_in(submission):
    return [entrant.name for entrant in Submission.objects.get(pk=submission.pk).report.players]


def erase():
    erase_player(COMMAND_LINE, "P1", "asked")


def test_a_longer_name_stays_whole():
    edit_player(COMMAND_LINE, "B", "王伟明、王伟, Wang Weiming and Wei Wang", fide_id="5")
    file = OriginalFile("a.csv", "王伟明".encode("gbk"))
    draft = start_draft(COMMAND_LINE, Reading(report_with("P3-B:1")), [file])
    erase()
    assert player("B").changes.get().reason == "王伟明、#P1, Wang Weiming and #P1"
    assert names_in(draft) == ["王伟明", "Player B"]
    assert draft.originals[0].path.exists()


def test_a_namesake_keeps_their_name_club_reasons_and_entry():
    register_child("P2", "王伟")
    for number in ("P1", "P2"):
        set_club(COMMAND_LINE, number, "百花小学")
        edit_player(COMMAND_LINE, number, "王伟, 2016-03-07", fide_id=f"9{number[1]}")
    event = approved(report_with("P1-P2:1"))
    erase()
    assert names_in(event.submission) == ["#P1", "王伟"]
    namesake = player("P2")
    assert namesake.changes.get().reason == "王伟, 2016-03-07"
    assert latest_clubs([namesake.pk]) == {namesake.pk: "百花小学"}
    edits = AuditEntry.objects.filter(action="edit-player").order_by("pk")
    assert [entry.reason for entry in edits] == ["***", "王伟, 2016-03-07"]


def test_an_entrant_who_may_be_a_namesake_stays_and_is_reported():
    register_child("P2", "王伟")
    draft = draft_with_only_a_name()
    assert preview_erasure(COMMAND_LINE, "P1").doubtful_events == [draft.section_id]
    erase()
    assert names_in(draft)[0] == "王伟"


@pytest.mark.parametrize(
    ("facts", "left"),
    [({}, "#P1"), ({"name": "Wei Wang"}, "#P1"), ({"birth_date": "2009"}, "王伟")],
)
def test_an_entrant_who_is_only_a_name_goes_unless_a_fact_differs(facts, left):
    draft = draft_with_only_a_name(**facts)
    erase()
    assert names_in(draft)[0] == left


def test_a_title_is_not_changed_if_that_would_reorder_events():
    first = approved(report_with("P1-B:1", name="王伟杯"))
    approved(report_with("P3-B:1", name="A Cup"))
    with pytest.raises(Refusal, match=f"title of event {first.pk}"):
        erase()
    assert player("P1").name == "王伟"


def test_a_tampered_report_still_fails_verify():
    approved(report_with("P1-B:1"))
    Approval.objects.update(report_checksum="0")
    erase()
    with pytest.raises(CommandError):
        run("verify")


def test_a_deleted_original_is_explained_where_it_was_offered(officer_client):
    file = OriginalFile("a.csv", b"any")
    draft = start_draft(COMMAND_LINE, Reading(report_with("P1-B:1")), [file])
    page = f"/desk/arbiter/events/{draft.section_id}/"
    assert "/originals/" in officer_client.get(page).text
    erase()
    assert "/originals/" not in officer_client.get(page).text
    assert "No longer held" in officer_client.get(page).text


def test_nothing_gives_the_record_its_details_back():
    old_report = report_with("P1-B:1")
    erase()
    draft = draft_with_only_a_name()
    link = Link(kind="player", player=player("P1").pk)
    for attempt in (
        lambda: start_draft(COMMAND_LINE, Reading(old_report)),
        lambda: identify_entrants(COMMAND_LINE, draft, {1: link}),
        lambda: edit_player(COMMAND_LINE, "P1", name="王伟"),
        lambda: set_club(COMMAND_LINE, "P1", "百花小学"),
        lambda: add_link(COMMAND_LINE, "P1"),
        lambda: correct(Merge("P3", "P1")),
    ):
        with pytest.raises(Refusal) as refusal:
            attempt()
        assert "were erased" in str(refusal.value)


def test_only_the_players_officer_erases_and_only_with_the_number_typed(
    officer_client, other_province_officer_client
):
    page = "/desk/families/players/P1/erase/"
    form = {"reason": "asked", "number": "P1"}
    assert other_province_officer_client.post(page, form).status_code == 403
    assert "not this player" in officer_client.post(page, form | {"number": "P3"}).text
    assert player("P1").name == "王伟"


def test_the_permit_opens_only_free_text_and_ends_with_the_erasure():
    correct(Merge("P3", "B"))

    def is_refused(change):
        try:
            with transaction.atomic():
                change()
        except DatabaseError as error:
            return "append-only" in str(error)
        return False

    erase()
    for rows, fixed in ((AuditEntry.objects, "action"), (Correction.objects, "before_json")):
        assert is_refused(lambda rows=rows: rows.update(reason="x"))
        ErasurePermit.objects.create()
        assert not is_refused(lambda rows=rows: rows.update(reason="x"))
        assert is_refused(lambda rows=rows, fixed=fixed: rows.update(reason="y", **{fixed: "x"}))
        assert is_refused(lambda rows=rows: rows.all()._raw_delete("default"))
        ErasurePermit.objects.all().delete()


def test_an_events_old_file_without_numbers_is_refused():
    report = report_with("P1-B:1")
    event = approved(report)
    erase()
    for entrant in report.players:
        entrant.id = None
    with pytest.raises(Refusal, match="Write #P1 in place"):
        start_version(COMMAND_LINE, event.section, Reading(report))


@pytest.mark.parametrize(("kind", "suffix"), [("template", "xlsx"), ("trf", "trf")])
def test_an_event_can_be_corrected_from_its_export(kind, suffix, officer_client, tmp_path):
    register_child("900000007", "李娜")
    event = approved(report_with("900000007-B:1"))
    erase_player(COMMAND_LINE, "900000007", "asked")
    file = tmp_path / f"event.{suffix}"
    file.write_bytes(officer_client.get(f"/desk/arbiter/events/{event.pk}/papers/{kind}/").content)
    run("correct", event.pk, file, "--reason", "scoresheets", "--waive", "archive")
    corrected = Approval.objects.get()
    assert corrected.submission.version == 2
    assert corrected.event.entrants[0].player == player("900000007").pk


def test_a_past_event_keeps_the_score_and_loses_the_name(tmp_path):
    file = tmp_path / "old.json"
    file.write_text(as_json(report_with("P1-B:1", "2024-05-01", name="王伟挑战赛")), "utf-8")
    run("past_record", "load-events", file, "--system", AMATEUR)
    erase()
    record = PastRecord.objects.get()
    assert record.name == "#P1挑战赛"
    assert record.rows.get(player=player("P1")).halves == 2
