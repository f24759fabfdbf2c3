import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.actors import COMMAND_LINE, Actor
from accounts.models import AuditEntry, Notice
from common.findings import Refusal
from players.models import Player
from players.register import edit_player
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.approval.programs import set_accepted_programs
from ratings.approval.review import review
from ratings.careers import career_of
from ratings.models import Approval
from ratings.storage.results import read_results
from tests.conftest import make_user
from tests.office import (
    AMATEUR,
    DRAUGHTS,
    LOCAL,
    approved,
    day,
    issue,
    open_with,
    player,
    ratings_on,
    register,
    report_of,
    submitted,
    undone,
)
from tournaments.entrants.identifying import enter_newcomers
from tournaments.report import Reading
from tournaments.submissions.drafts import copy_version, edit_draft, start_draft
from tournaments.submissions.submitting import record_fee, return_submission, submit

pytestmark = pytest.mark.django_db
WAIVED = Decisions(waive="archive")
IN_ORDER = {"program": "Swiss-Manager", "organiser_qualified": True}


def breaches(submission):
    return {finding.code for finding in review(submission).findings if finding.severity == "breach"}


def changes(approval):
    return [result.change for result in read_results(approval.pk)]


def test_approval_stores_the_pending_changes_that_the_preview_showed(arbiter_actor, officer_actor):
    open_with(AMATEUR, "2025-02-01", A=1600, B=1500)
    submission = submitted(report_of(AMATEUR, "2025-02-10", "A-B:0"), arbiter_actor)
    preview = review(submission)
    approval = approve(officer_actor, submission, WAIVED)
    assert (
        changes(approval) == [-640, 640] == [result.change for result in preview.results.values()]
    )
    assert approval.list_date == preview.list_date == day("2025-04-01")
    assert ratings_on(AMATEUR, "2025-02-01") == {"A": 1600, "B": 1500}
    assert AuditEntry.objects.get(action="approve").reason == "archive"
    assert Notice.objects.filter(user=arbiter_actor.user, key__startswith="approved").exists()
    assert not approval.own_report


def test_g13_every_breach_needs_its_reason_and_a_refusal_registers_nobody():
    report = report_of(AMATEUR, "2025-02-10", "A-B:0", **IN_ORDER)
    for entrant in report.players:
        entrant.sex = "M"
    draft = start_draft(COMMAND_LINE, Reading(report))
    enter_newcomers(COMMAND_LINE, draft)
    submit(COMMAND_LINE, draft)
    with pytest.raises(Refusal) as refused:
        approve(COMMAND_LINE, draft, Decisions(reasons={"late": "post", "fee": " "}))
    assert [finding.code for finding in refused.value.findings] == ["fee"]
    assert not Approval.objects.exists()
    assert not Player.objects.exists()

    draft.refresh_from_db()
    approval = approve(COMMAND_LINE, draft, Decisions(reasons={"late": "post", "fee": "charity"}))
    assert approval.reasons == {"late": "post", "fee": "charity"}
    assert Player.objects.count() == 2


@pytest.mark.parametrize(("today", "expected"), [("2025-02-21", set()), ("2025-02-22", {"late"})])
def test_g14_a_report_is_due_by_the_end_of_the_tenth_day_in_beijing(set_today, today, expected):
    register("A B")
    set_today(today, hour=23 if not expected else 0)
    submission = submitted(report_of(AMATEUR, "2025-02-10", "A-B:1", **IN_ORDER))
    record_fee(COMMAND_LINE, submission.section)
    assert breaches(submission) == expected


def test_g14_the_first_submission_stops_the_clock_even_if_it_is_returned(set_today):
    register("A B")
    set_today("2025-02-12")
    first = submitted(report_of(AMATEUR, "2025-02-10", "A-B:1"))
    return_submission(COMMAND_LINE, first, "check round 1")
    set_today("2025-05-01")
    second = copy_version(COMMAND_LINE, first.section)
    submit(COMMAND_LINE, second)
    assert "late" not in breaches(second)


def test_a_version_that_the_officer_has_not_seen_is_not_approved():
    register("A B")
    seen = submitted(report_of(AMATEUR, "2025-02-10", "A-B:1"))
    newer = copy_version(COMMAND_LINE, seen.section)
    edit_draft(COMMAND_LINE, newer, games=report_of(AMATEUR, "2025-02-10", "A-B:0").games)
    submit(COMMAND_LINE, newer)
    with pytest.raises(Refusal, match="no longer awaiting"):
        approve(COMMAND_LINE, seen, WAIVED)
    approve(COMMAND_LINE, newer, WAIVED)
    with pytest.raises(Refusal, match="no longer awaiting"):
        approve(COMMAND_LINE, newer, WAIVED)


@pytest.mark.parametrize(
    "who", ["arbiter", "county_officer", "other_province_officer", "other_system_officer"]
)
def test_l5_only_an_officer_of_the_events_authority_or_above_approves(request, arbiter_actor, who):
    register("A B")
    submission = submitted(report_of(AMATEUR, "2025-02-10", "A-B:1"), arbiter_actor)
    with pytest.raises(PermissionDenied):
        approve(request.getfixturevalue(f"{who}_actor"), submission, WAIVED)


def test_approving_ones_own_report_is_flagged_and_logged(officer_actor):
    register("A B")
    approval = approve(
        officer_actor, submitted(report_of(AMATEUR, "2025-02-10", "A-B:1"), officer_actor), WAIVED
    )
    assert approval.own_report
    assert AuditEntry.objects.get(action="approve").details["own_report"]


def test_g5_figures_are_provisional_until_the_list_in_force_is_issued():
    open_with(AMATEUR, "2025-02-01", A=1600, B=1600)
    approved(report_of(AMATEUR, "2025-03-31", "A-B:1", days=0))
    later = approved(report_of(AMATEUR, "2025-04-01", "A-B:1"))
    assert [each.provisional for each in career_of(player("A").pk, AMATEUR).events] == [False, True]
    assert changes(later) == [500, -500]
    issue(AMATEUR, "2025-04-01")
    assert changes(later) == [490, -490]
    record = career_of(player("A").pk, AMATEUR)
    assert [(each.pending, each.provisional) for each in record.events] == [
        (False, False),
        (True, False),
    ]
    assert (record.current.rating, record.outlook.expected.rating) == (1605, 1610)


@pytest.mark.parametrize(
    ("end", "listed"), [("2025-03-31", "2025-04-01"), ("2025-04-01", "2025-06-01")]
)
def test_g6_a_list_takes_the_events_that_ended_before_its_date(end, listed):
    register("A B")
    assert approved(report_of(AMATEUR, end, "A-B:1", days=0)).list_date == day(listed)


def test_g6_a_late_event_goes_on_the_next_list_at_the_ratings_of_its_own_time():
    open_with(AMATEUR, "2025-02-01", A=1600, B=1600)
    approved(report_of(AMATEUR, "2025-02-10", "A-B:1 A-B:1 A-B:1 A-B:1"))
    issue(AMATEUR, "2025-06-01")
    late = approved(report_of(AMATEUR, "2025-03-10", "A-B:1"))
    assert (late.list_date, changes(late)) == (day("2025-08-01"), [500, -500])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("2025-03-03", 1, "Z"), ("2025-03-01", 4, "A")),
        (("2025-03-01", 3, "Z"), ("2025-03-02", 2, "A")),
        (("2025-03-01", 1, "Z"), ("2025-03-01", 1, "a")),
        (("2025-03-01", 1, "北京"), ("2025-03-01", 1, "安徽")),
    ],
    ids=["last day", "first day", "capitals", "code point and not pinyin"],
)
def test_g7_events_go_by_last_day_then_first_day_then_name(first, second):
    open_with(LOCAL, "2025-01-01", A=(1000, 29), B=1000, C=1000)
    later, earlier = (
        approved(report_of(LOCAL, start, games, days, name=name, level="county"))
        for (start, days, name), games in ((second, "A-C:1"), (first, "A-B:1"))
    )
    assert (changes(earlier)[0], changes(later)[0]) == (1250, 750)


def test_g7_the_games_and_not_the_order_of_approval_settle_a_tie():
    open_with(LOCAL, "2025-01-01", A=(1000, 29), B=1000, C=1000)

    def approved_in_order(*events):
        with undone():
            made = {
                games: approved(report_of(LOCAL, "2025-03-01", games, level="county"))
                for games in events
            }
            return {games: changes(approval)[0] for games, approval in made.items()}

    one_way = approved_in_order("A-B:1", "A-C:1")
    assert sorted(one_way.values()) == [750, 1250]
    assert approved_in_order("A-C:1", "A-B:1") == one_way


def test_g7_approving_an_earlier_event_refreshes_the_later_one():
    open_with(LOCAL, "2025-01-01", A=(1000, 29), B=1000)
    later = approved(report_of(LOCAL, "2025-06-01", "A-B:1", level="county"))
    assert changes(later)[0] == 1250
    approved(report_of(LOCAL, "2025-03-01", "A-B:=", level="county"))
    assert changes(later)[0] == 750


@pytest.mark.parametrize(("start", "is_breach"), [("2025-01-31", True), ("2025-02-01", False)])
def test_g15_an_event_that_began_before_the_opening_list_is_a_breach_and_uses_that_list(
    start, is_breach
):
    open_with(AMATEUR, "2025-02-01", A=1700, B=1600)
    submission = submitted(report_of(AMATEUR, start, "A-B:1"))
    assert ("before-opening" in breaches(submission)) == is_breach
    assert review(submission).results[1].rating == 1700


def test_g17_later_edits_to_the_register_do_not_reach_back():
    register("A B")
    approved(report_of(AMATEUR, "2025-02-10", "A-B:="))
    edit_player(COMMAND_LINE, "A", sex="F", title="棋协大师")
    issue(AMATEUR, "2025-04-01")
    assert ratings_on(AMATEUR, "2025-04-01") == {"A": 1500, "B": 1500}


def test_d2_nothing_is_kept_for_one_whose_registration_ended_the_day_before():
    register("A", registrations=[[None, "2025-02-09"]])
    register("B", registrations=[[None, "2025-02-10"]])
    open_with(DRAUGHTS, "2025-01-01", A=2200, B=2200)
    approved(report_of(DRAUGHTS, "2025-02-10", "A-B:0"))
    issue(DRAUGHTS, "2025-07-01")
    assert ratings_on(DRAUGHTS, "2025-07-01") == {"A": 2200, "B": 2215}


def test_g19_any_named_program_passes_until_the_office_lists_some():
    register("A B")
    submission = submitted(report_of(AMATEUR, "2025-02-10", "A-B:1", program="Vega 12"))
    assert "program" not in breaches(submission)
    set_accepted_programs(COMMAND_LINE, AMATEUR, ["Swiss-Manager", "Veg"])
    assert "program" in breaches(submission)
    set_accepted_programs(COMMAND_LINE, AMATEUR, ["Swiss-Manager", "vega"])
    assert "program" not in breaches(submission)


def test_l5_an_arbiters_standard_is_a_request_that_the_authority_above_grants(
    arbiter_actor, officer_actor
):
    register("A B")
    submission = submitted(
        report_of(LOCAL, "2025-02-10", "A-B:1", level="province", cm=1500), arbiter_actor
    )
    own_authority = Actor.of(make_user("guangdong", "officer", "广东"))
    with pytest.raises(Refusal, match="authority above"):
        approve(own_authority, submission, Decisions(cm=1500, waive="a young field"))
    with pytest.raises(Refusal, match="needs a reason"):
        approve(officer_actor, submission, Decisions(cm=1500))
    assert approve(own_authority, submission, Decisions()).event.terms.cm is None


def test_l2_a_missing_time_control_needs_a_waiver_only_where_it_would_cost_first_ratings():
    register("A B")
    assert breaches(
        submitted(report_of(LOCAL, "2025-02-10", "A-B:1", level="city", minutes=None))
    ) == {"time"}
    assert (
        breaches(
            submitted(report_of(LOCAL, "2025-03-10", "A-B:1", level="city", minutes=None, rounds=8))
        )
        == set()
    )


def test_a_national_event_outside_the_annex_cannot_be_approved_without_a_standard():
    register("A B")
    submission = submitted(report_of(LOCAL, "2025-02-10", "A-B:1"))
    with pytest.raises(Refusal, match="Cm"):
        approve(COMMAND_LINE, submission, WAIVED)
    assert (
        approve(COMMAND_LINE, submission, Decisions(cm=1601, waive="agreed")).event.terms.cm == 1601
    )


def test_approval_takes_as_many_queries_for_many_players_as_for_few():
    counts = []
    for prefix, size in ("w", 2), ("a", 10), ("b", 300):
        register(" ".join(f"{prefix}{n}" for n in range(size)))
        games = " ".join(f"{prefix}{n}-{prefix}{n + 1}:1" for n in range(0, size, 2))
        report = report_of(AMATEUR, "2025-02-10", games, name=prefix)
        for game in report.games:
            game.round = 1
        submission = submitted(report)
        with CaptureQueriesContext(connection) as queries:
            approve(COMMAND_LINE, submission, WAIVED)
        counts.append(len(queries))
    assert counts[1] == counts[2]
