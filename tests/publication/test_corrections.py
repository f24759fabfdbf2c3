"""Each kind of correction, and the jobs that run one from the desk."""

import pytest
from django.core.exceptions import PermissionDenied

from accounts.actors import COMMAND_LINE
from accounts.models import AuditEntry
from common.findings import Refusal
from players.register import edit_player
from publication.corrections import jobs
from publication.corrections.applying import apply_correction, preview_correction
from publication.corrections.requests import FixFacts, FixOpening, Merge, Unmerge, Withdraw
from publication.models import Correction, CorrectionJob, Erratum
from publication.tasks import do_what_is_due
from publication.verification import verify
from ratings.models import Approval, ListEntry
from ratings.storage.lists import changes_in, find_revision
from tests.office import (
    AMATEUR,
    DRAUGHTS,
    approved,
    correct,
    day,
    every_list,
    issue,
    open_with,
    player,
    ratings_on,
    register,
    replacement,
    report_of,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def event():
    """A beats B in April, and three lists follow the opening one."""
    open_with(AMATEUR, "2025-02-01", A=1600, B=1600, C=1700, D=1400)
    key = approved(report_of(AMATEUR, "2025-04-10", "A-B:1")).pk
    issue(AMATEUR, "2025-08-01")
    yield key
    assert verify() == []


def revision_numbers():
    return [find_revision(system, dated).number for system, dated in sorted(every_list())]


def test_a_corrected_result_revises_the_lists_that_change_and_keeps_the_originals(event):
    rows = ListEntry.objects.count()
    correction, outcome = correct(replacement(event, report_of(AMATEUR, "2025-04-10", "A-B:0")))
    assert revision_numbers() == [1, 1, 2, 2]
    assert ratings_on(AMATEUR, "2025-08-01") == {"A": 1595, "B": 1605, "C": 1700, "D": 1400}
    original = ratings_on(AMATEUR, "2025-08-01", revision=1)
    assert original == {"A": 1605, "B": 1595, "C": 1700, "D": 1400}
    assert ListEntry.objects.count() == rows + 4
    assert outcome.players == {"A", "B"}
    revised = find_revision(AMATEUR)
    assert revised.erratum.correction == correction
    assert [entry.rating for entry in changes_in(revised)[player("A").pk]] == [1605, 1595]
    assert AuditEntry.objects.get(action="replace").reason == "scoresheets"


def test_a_preview_changes_nothing_and_shows_what_is_then_done(event):
    before = every_list()
    preview = preview_correction(COMMAND_LINE, Withdraw(event))
    assert (every_list(), Correction.objects.count()) == (before, 0)
    applied = apply_correction(COMMAND_LINE, Withdraw(event), "annulled", preview.token)
    assert applied.outcome == preview
    assert ratings_on(AMATEUR, "2025-08-01")["A"] == 1600


def test_a_change_that_no_list_prints_gives_no_revision(event):
    approved(report_of(AMATEUR, "2025-08-10", "C-D:1"))
    issue(AMATEUR, "2025-10-01")
    pending = approved(report_of(AMATEUR, "2025-10-10", "C-D:="))
    renamed = report_of(AMATEUR, "2025-04-10", "B-A:0", name="Spring Open")
    assert correct(replacement(event, renamed)).outcome.lists == []
    outcome = correct(Withdraw(pending.pk)).outcome
    assert [(each.player, each.before.change, each.after) for each in outcome.pending] == [
        ("C", -360, None),
        ("D", 360, None),
    ]
    assert set(revision_numbers()) == {1}
    assert not Erratum.objects.exists()


def test_a_change_too_small_to_move_a_rating_corrects_its_working_and_stays_out_of_the_erratum():
    open_with(AMATEUR, "2025-02-01", B=1550, C=1550)
    approved(report_of(AMATEUR, "2025-02-10", "B-C:="))
    issue(AMATEUR, "2025-04-01")
    correct(FixOpening(AMATEUR, "C", 1555))
    assert ratings_on(AMATEUR, "2025-04-01") == {"B": 1550, "C": 1555}
    assert list(changes_in(find_revision(AMATEUR))) == [player("C").pk]
    assert verify() == []


@pytest.mark.parametrize(
    ("start", "listed"),
    [("2025-02-10", "2025-06-01"), ("2025-05-30", "2025-06-01"), ("2025-05-31", "2025-08-01")],
)
def test_g17_a_corrected_event_keeps_its_list_unless_it_no_longer_ends_before_it(
    event, start, listed
):
    correct(replacement(event, report_of(AMATEUR, start, "A-B:1")))
    assert Approval.objects.get().list_date == day(listed)
    assert ratings_on(AMATEUR, "2025-06-01")["A"] == (1605 if listed == "2025-06-01" else 1600)


def test_an_event_that_is_moved_off_the_issued_lists_is_shown_as_pending(event):
    outcome = correct(replacement(event, report_of(AMATEUR, "2025-08-10", "A-B:1"))).outcome
    assert [(each.player, each.before, each.after.change) for each in outcome.pending] == [
        ("A", None, 500),
        ("B", None, -500),
    ]


def test_g17_a_correction_keeps_the_copied_facts_until_one_is_corrected():
    register("A B")
    key = approved(report_of(AMATEUR, "2025-02-10", "A-B:1")).pk
    issue(AMATEUR, "2025-04-01")
    edit_player(COMMAND_LINE, "A", title="一级棋士")
    correct(replacement(key, report_of(AMATEUR, "2025-02-10", "A-B:=")))
    assert ratings_on(AMATEUR, "2025-04-01") == {"A": 1500, "B": 1500}
    correct(FixFacts("A", tournaments=(key,), title="六级棋士"))
    assert ratings_on(AMATEUR, "2025-04-01") == {"A": 1549, "B": 1501}
    assert verify() == []


def test_correcting_a_sex_reaches_the_opening_list_and_the_register():
    open_with(DRAUGHTS, "2025-01-01", A=1900)
    issue(DRAUGHTS, "2026-01-01")
    assert ratings_on(DRAUGHTS, "2026-01-01") == {}
    correct(FixFacts("A", sex="F"))
    assert ratings_on(DRAUGHTS, "2026-01-01") == {"A": 1900}
    assert (player("A").sex, revision_numbers()) == ("F", [1, 2, 2])
    assert verify() == []


def test_an_opening_entry_that_was_loaded_with_a_later_last_game_can_keep_it():
    open_with(AMATEUR, "2025-02-01", A=(1600, 40, day("2025-02-10")))
    with pytest.raises(Refusal, match="cannot be after"):
        correct(FixOpening(AMATEUR, "A", 1650, 40, day("2025-02-11")))
    correct(FixOpening(AMATEUR, "A", 1650, 40, day("2025-02-10")))
    assert ratings_on(AMATEUR, "2025-02-01") == {"A": 1650}


def test_an_earlier_waiver_stands_but_a_new_breach_needs_one(event):
    with pytest.raises(Refusal) as refused:
        correct(replacement(event, report_of(AMATEUR, "2025-04-10", "A-B:0", minutes=5), waive=""))
    assert [finding.code for finding in refused.value.findings] == ["time"]
    correct(replacement(event, report_of(AMATEUR, "2025-04-10", "A-B:0"), waive=""))
    assert revision_numbers()[-1] == 2


def test_g18_a_merge_gives_keep_the_games_and_can_be_undone(event):
    before = every_list()
    edit_player(COMMAND_LINE, "A", consent="no")
    correction = correct(Merge("C", "A")).correction
    assert ratings_on(AMATEUR, "2025-02-01") == {"B": 1600, "C": 1700, "D": 1400}
    assert ratings_on(AMATEUR, "2025-08-01") == {"B": 1596, "C": 1704, "D": 1400}
    assert (player("A").merged_into, player("C").consent) == (player("C"), "no")
    correct(Unmerge(correction.pk))
    assert (every_list(), player("A").merged_into) == (before, None)
    with pytest.raises(Refusal, match="does not stand"):
        correct(Unmerge(correction.pk))


def test_g18_keep_takes_the_other_records_opening_row_if_it_has_none(event):
    register("K")
    correct(Merge("K", "A"))
    assert ratings_on(AMATEUR, "2025-08-01") == {"K": 1605, "B": 1595, "C": 1700, "D": 1400}


@pytest.mark.parametrize(
    ("keep", "drop", "cause"),
    [("A", "B", "Both played"), ("A", "A", "different"), ("A", "Z", "Nobody")],
)
def test_g18_a_merge_that_cannot_be_is_refused(event, keep, drop, cause):
    with pytest.raises(Refusal, match=cause):
        correct(Merge(keep, drop))
    assert set(revision_numbers()) == {1}


def test_g18_one_person_entered_twice_can_be_merged_if_only_one_entry_played():
    register("A B Twin")
    report = report_of(AMATEUR, "2025-02-10", "A-B:1 Twin-B:0")
    report.games[1].played = False
    approved(report)
    issue(AMATEUR, "2025-04-01")
    before = every_list()
    correction = correct(Merge("Twin", "A")).correction
    assert ratings_on(AMATEUR, "2025-04-01") == {"Twin": 1505, "B": 1495}
    correct(Unmerge(correction.pk))
    assert (every_list(), verify()) == (before, [])


@pytest.mark.parametrize(
    "who", ["arbiter", "county_officer", "other_province_officer", "other_system_officer"]
)
def test_a_correction_needs_an_officer_of_what_it_touches(request, event, who):
    for each in (
        Withdraw(event),
        Merge("C", "A"),
        FixFacts("A", sex="F"),
        FixOpening(AMATEUR, "A", 1000),
    ):
        with pytest.raises(PermissionDenied):
            apply_correction(request.getfixturevalue(f"{who}_actor"), each, "why")


@pytest.mark.parametrize("kind", ["title", "sex", "merge"])
def test_a_players_own_officer_cannot_change_another_authoritys_event_through_them(
    county_officer_actor, kind
):
    county_officer_actor = county_officer_actor._replace(delegated=frozenset(["approval"]))
    county = county_officer_actor.authority_path
    near = report_of(AMATEUR, "2025-02-10", "Near-B:1", authority=county, level="county")
    register("Near Far Keep B", home=county)
    events = {
        "Near": approved(near).pk,
        "Far": approved(report_of(AMATEUR, "2025-03-10", "Far-B:1")).pk,
    }

    def attempt(number):
        requests = {
            "title": FixFacts(number, tournaments=(events[number],), title="棋协大师"),
            "sex": FixFacts(number, sex="F"),
            "merge": Merge("Keep", number),
        }
        return apply_correction(county_officer_actor, requests[kind], "why").outcome

    with pytest.raises(Refusal, match=f"event {events['Far']}, Open of 2025-03-10"):
        attempt("Far")
    assert "Near" in attempt("Near").players


def test_a_job_asks_again_if_the_inputs_moved_since_its_preview(
    event, officer_actor, django_capture_on_commit_callbacks
):
    def confirm():
        with django_capture_on_commit_callbacks(execute=True):
            jobs.confirm_job(officer_actor, job, jobs.outcome_of(job).token)
        job.refresh_from_db()

    with django_capture_on_commit_callbacks(execute=True):
        job = jobs.start_job(officer_actor, Withdraw(event), "annulled")
    assert (jobs.work_on(job).done, jobs.work_on(job).total) == (3, 4)
    job.refresh_from_db()
    assert len(jobs.outcome_of(job).lists) == 2
    issue(AMATEUR, "2025-10-01")
    confirm()
    assert (job.state, job.asked_again, len(jobs.outcome_of(job).lists)) == ("previewed", True, 3)
    assert set(revision_numbers()) == {1}
    confirm()
    jobs.run_job(job.pk)
    assert (job.state, revision_numbers()) == ("applied", [1, 1, 2, 2, 2])


def test_the_schedule_runs_a_job_whose_message_was_lost(event, officer_actor, set_today):
    set_today("2025-08-02")
    jobs.start_job(officer_actor, Merge("A", "B"), "namesakes")
    set_today("2025-08-03")
    do_what_is_due()
    job = CorrectionJob.objects.get()
    assert job.state == "refused"
    assert "Both played" in str(jobs.refusal_of(job))
