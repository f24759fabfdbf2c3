import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError
from django.db import connection

from common.db.transactions import atomic_with_commit_steps, before_commit
from common.findings import Finding, Refusal, text
from tests.office import run
from tests.tournaments.events import (
    NAMES,
    by_name,
    drafted,
    mark,
    numbered,
    register,
    renumbered,
    report_of,
    stored,
    submitted,
    with_first_result_changed,
)
from tournaments.entrants.identifying import identify_entrants
from tournaments.entrants.identities import identities_of
from tournaments.entrants.links import Link
from tournaments.models import Section, Submission, as_json
from tournaments.report import Reading, Report
from tournaments.submissions.announcing import announce, attach_rules
from tournaments.submissions.drafts import (
    copy_version,
    discard_draft,
    edit_draft,
    start_draft,
    start_version,
)
from tournaments.submissions.sources import OriginalFile
from tournaments.submissions.uploads import upload_folder


@pytest.fixture
def report(db):
    register(*NAMES[:4])
    return report_of(numbered())


def test_the_original_file_is_kept_under_a_harmless_name(arbiter_actor, report):
    draft = drafted(arbiter_actor, report, [OriginalFile("..\\..\\结果\n.csv", b"bytes")])
    (original,) = draft.originals
    assert (original.name, original.path.read_bytes(), original.path.parent) == (
        "结果.csv",
        b"bytes",
        upload_folder(),
    )


def test_a_damaged_file_stores_nothing(arbiter_actor, report):
    error = Finding("error", "mirror", text("Both players won."))
    with pytest.raises(Refusal) as refusal:
        start_draft(arbiter_actor, Reading(report, [error]), [OriginalFile("a.trf", b"x")])
    assert refusal.value.findings == [error]
    assert not Section.objects.exists()
    assert not upload_folder().exists()


def test_no_event_is_stored_if_its_file_cannot_be(arbiter_actor, report):
    upload_folder().parent.mkdir(exist_ok=True)
    upload_folder().write_text("in the way")
    with pytest.raises(Refusal, match="could not be stored"):
        drafted(arbiter_actor, report, [OriginalFile("a.trf", b"x")])
    assert not Section.objects.exists()


def files_kept():
    return sorted(path.read_bytes() for path in upload_folder().glob("*"))


@pytest.mark.parametrize(
    "options", [["--dry-run"], ["--approve"]], ids=["dry run", "refused for its breaches"]
)
def test_a_command_that_changes_nothing_leaves_no_file(report, tmp_path, options):
    (path := tmp_path / "report.json").write_text(as_json(report), "utf-8")
    with suppress(CommandError):
        run("submit", path, *options)
    assert (Section.objects.count(), files_kept()) == (0, [])
    run("submit", path)
    assert files_kept() == [path.read_bytes()]


def test_a_dropped_draft_takes_its_files_with_it(
    arbiter_actor, report, django_capture_on_commit_callbacks
):
    event = drafted(arbiter_actor, report, [OriginalFile("a.trf", b"first")]).section
    attach_rules(arbiter_actor, event, OriginalFile("rules.pdf", b"rules"))
    with django_capture_on_commit_callbacks(execute=True):
        draft = start_version(
            arbiter_actor, event, Reading(report), [OriginalFile("a.trf", b"second")]
        )
    assert files_kept() == [b"rules", b"second"]
    with django_capture_on_commit_callbacks(execute=True):
        discard_draft(arbiter_actor, draft)
        assert files_kept() == [b"rules", b"second"]  # A rollback could still bring the draft back.
    assert files_kept() == []


def test_a_dropped_draft_leaves_the_files_that_others_have(
    arbiter_actor, report, django_capture_on_commit_callbacks
):
    original, rules = OriginalFile("a.trf", b"original"), OriginalFile("rules.pdf", b"rules")
    event = submitted(arbiter_actor, report, [original]).section
    attach_rules(arbiter_actor, event, rules)
    with django_capture_on_commit_callbacks(execute=True):
        discard_draft(arbiter_actor, copy_version(arbiter_actor, event))
        discard_draft(arbiter_actor, drafted(arbiter_actor, report, [original, rules]))
    assert files_kept() == [b"original", b"rules"]


@pytest.mark.django_db(transaction=True)
def test_a_file_that_another_event_is_just_taking_is_not_removed(arbiter_actor, report):
    files, written, discarded = (
        [OriginalFile("a.trf", b"both")],
        threading.Event(),
        threading.Event(),
    )
    draft = drafted(arbiter_actor, report, files)

    def linger():
        written.set()
        discarded.wait(0.5)  # Which runs out, since the removal has to wait for this commit.

    def upload():
        with closing(connection), atomic_with_commit_steps():
            drafted(arbiter_actor, report, files)
            before_commit(linger)

    with ThreadPoolExecutor(1) as pool:
        uploading = pool.submit(upload)
        assert written.wait(30)
        discard_draft(arbiter_actor, draft)
        discarded.set()
        uploading.result()
    assert (Submission.objects.count(), files_kept()) == (1, [b"both"])


def test_an_event_belongs_to_its_arbiters_authority_or_one_below(arbiter_actor, report):
    assert drafted(arbiter_actor, report).section.authority.path == "广东"
    with pytest.raises(Refusal, match="your own authority"):
        drafted(arbiter_actor, report_of(numbered(), authority="浙江"))


def test_an_account_drafts_only_in_its_own_systems(other_system_officer_actor, report):
    with pytest.raises(PermissionDenied):
        drafted(other_system_officer_actor, report)


@pytest.mark.parametrize(
    "who", ["other_arbiter", "county_officer", "other_province_officer", "other_system_officer"]
)
def test_a_draft_is_closed_to_those_outside_its_scope(request, arbiter_actor, report, who):
    with pytest.raises(PermissionDenied):
        edit_draft(
            request.getfixturevalue(f"{who}_actor"), drafted(arbiter_actor, report), name="Mine"
        )


def test_a_new_versions_draft_leaves_the_event_as_it_was(arbiter_actor, report):
    first = submitted(arbiter_actor, report)
    draft = start_version(
        arbiter_actor, first.section, Reading(report_of(numbered(), name="改名杯"))
    )
    edit_draft(arbiter_actor, draft, end=date(2025, 3, 9))
    event = stored(first)
    assert (draft.version, event.current, event.state) == (2, first, "submitted")
    assert (event.name, event.end) == ("春季杯", date(2025, 3, 2))


def test_a_new_file_inherits_the_facts_that_it_lacks_but_no_signature(arbiter_actor, report):
    first = submitted(
        arbiter_actor, report_of(numbered(), chief_arbiter="陈裁判", chief_arbiter_signed=True)
    )
    bare = Report(players=report.players, games=report.games, minutes=45)
    new = start_version(arbiter_actor, first.section, Reading(bare)).report
    assert (new.name, new.level, new.minutes, new.chief_arbiter) == (
        "春季杯",
        "province",
        45,
        "陈裁判",
    )
    assert not new.chief_arbiter_signed


def test_an_announced_event_keeps_its_name_and_state_when_its_results_arrive(arbiter_actor, report):
    event = announce(arbiter_actor, report_of([], name="公告杯", rounds=3), 4)
    draft = start_version(arbiter_actor, event, Reading(report))
    assert (draft.report.name, draft.report.rounds, stored(draft).state) == (
        "公告杯",
        3,
        "announced",
    )


def test_links_follow_a_player_to_their_new_start_number_but_namesakes_are_asked_again(
    arbiter_actor,
):
    players = register("王小明", "王小明", "李娜")
    report = report_of(by_name("王小明", "王小明", "李娜"))
    draft = drafted(arbiter_actor, report)
    identify_entrants(
        arbiter_actor,
        draft,
        {no: Link(kind="player", player=each.pk) for no, each in enumerate(players, 1)},
    )
    again = start_version(arbiter_actor, draft.section, Reading(renumbered(report)))
    assert again.links == {1: Link(kind="player", player=players[2].pk)}


def test_a_new_file_that_takes_back_a_newcomers_consent_is_not_overruled_by_the_old_one(
    arbiter_actor,
):
    report = report_of(by_name("王小明", "李娜", sex="M", consent="yes"))
    event = submitted(arbiter_actor, report).section
    report.players[0].consent = "no"
    draft = start_version(arbiter_actor, event, Reading(report))
    assert [(each.kind, each.person.consent) for each in identities_of(draft).values()] == [
        ("unidentified", "no"),
        ("newcomer", "yes"),
    ]


def test_renaming_an_entrant_opens_their_link_and_no_other(arbiter_actor, report):
    draft = drafted(arbiter_actor, report)
    edit_draft(arbiter_actor, draft, players=[*by_name("别人"), *report.players[1:]])
    assert set(draft.links) == {2, 3, 4}


def test_changing_a_result_removes_the_signatures(arbiter_actor, report):
    draft = drafted(arbiter_actor, report_of(numbered(), chief_arbiter_signed=True))
    edit_draft(arbiter_actor, draft, place="广州")
    assert draft.report.chief_arbiter_signed
    edit_draft(arbiter_actor, draft, games=with_first_result_changed(report).games)
    assert not draft.report.chief_arbiter_signed


def test_an_edit_from_a_stale_copy_is_refused(arbiter_actor, report):
    draft = drafted(arbiter_actor, report)
    stale = Submission.objects.get(pk=draft.pk)
    edit_draft(arbiter_actor, draft, place="广州")
    with pytest.raises(Refusal, match="has changed"):
        edit_draft(arbiter_actor, stale, place="深圳")


def test_a_submitted_version_cannot_be_edited(arbiter_actor, report):
    with pytest.raises(Refusal, match="has been submitted"):
        edit_draft(arbiter_actor, submitted(arbiter_actor, report), place="广州")


def test_only_an_officer_drafts_for_an_approved_event(arbiter_actor, officer_actor, report):
    first = submitted(arbiter_actor, report)
    mark(first, "approved")
    with pytest.raises(Refusal, match="Ask a rating officer"):
        copy_version(arbiter_actor, first.section)
    draft = copy_version(officer_actor, first.section)
    assert (draft.report, draft.links, stored(first).state) == (
        first.report,
        first.links,
        "approved",
    )


def test_discarding_removes_a_new_event_but_only_the_draft_of_a_known_one(arbiter_actor, report):
    discard_draft(arbiter_actor, drafted(arbiter_actor, report))
    assert not Section.objects.exists()
    first = submitted(arbiter_actor, report)
    discard_draft(arbiter_actor, copy_version(arbiter_actor, first.section))
    assert list(Submission.objects.all()) == [first]
