"""The schedule, holding a list, and the lists that are not issued yet."""

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from accounts.actors import COMMAND_LINE
from accounts.models import Notice
from common.findings import Refusal
from publication.issuing import hold_list, issue_lists, release_list, set_live
from publication.next_list import calculate_next_list, forecast_due_lists
from publication.schedule import status_of
from publication.tasks import do_what_is_due
from ratings.storage.lists import read_entries
from ratings.systems import Calendar
from tests.office import (
    AMATEUR,
    DRAUGHTS,
    approved,
    day,
    issue,
    open_with,
    player,
    register,
    report_of,
    rows_on,
    submitted,
)

pytestmark = pytest.mark.django_db


def issued():
    return [str(each.date) for each in Calendar(AMATEUR).lists]


def go_live():
    set_live(COMMAND_LINE, AMATEUR, Calendar(AMATEUR).due())


def test_the_schedule_leaves_a_system_alone_until_it_is_live_and_then_catches_up_once(set_today):
    set_today("2025-07-15")
    open_with(AMATEUR, "2025-02-01", A=1600)
    do_what_is_due()
    assert issued() == ["2025-02-01"]
    go_live()
    do_what_is_due()
    do_what_is_due()
    assert issued() == ["2025-02-01", "2025-04-01", "2025-06-01"]


def test_a_list_comes_out_at_midnight_in_beijing(set_today):
    set_today("2025-03-31", hour=23)
    open_with(AMATEUR, "2025-02-01", A=1600)
    go_live()
    do_what_is_due()
    assert issue(AMATEUR, "2030-01-01") == []
    assert issued() == ["2025-02-01"]
    set_today("2025-04-01", hour=0)
    do_what_is_due()
    assert issued() == ["2025-02-01", "2025-04-01"]


def test_going_live_is_refused_if_other_lists_are_due_than_the_officer_saw(set_today):
    set_today("2025-07-15")
    open_with(AMATEUR, "2025-02-01", A=1600)
    with pytest.raises(Refusal, match="have changed"):
        set_live(COMMAND_LINE, AMATEUR, [day("2025-04-01")])


def test_an_old_archive_loaded_into_a_live_empty_system_does_not_lapse_everyone(set_today):
    set_today("2025-07-15")
    go_live()
    assert status_of(AMATEUR).live
    register("A B")
    approved(report_of(AMATEUR, "2011-02-25", "A-B:1"))
    do_what_is_due()
    assert (issued(), status_of(AMATEUR).live) == ([], False)


def test_the_forecast_shows_what_going_live_then_issues(set_today):
    set_today("2013-05-01")
    register("A B C")
    approved(report_of(AMATEUR, "2011-02-25", "A-B:1"))
    approved(report_of(AMATEUR, "2012-02-25", "A-C:1"))
    foreseen = forecast_due_lists(AMATEUR)
    assert issued() == []
    revisions = issue(AMATEUR, "2013-05-01")
    assert [(each.date, each.active, len(each.removed)) for each in foreseen] == [
        (each.rating_list.date, each.active, each.removed) for each in revisions
    ]
    assert (foreseen[-1].date, list(foreseen[-1].removed)) == (day("2013-04-01"), [player("B").pk])
    assert rows_on(AMATEUR, "2013-04-01")["B"][:2] == ("removed", None)


@pytest.mark.parametrize("issued_through", ["2011-02-01", "2011-04-01", "2011-06-01"])
def test_g5_the_forecast_rates_a_long_event_on_the_list_in_force_when_it_began(
    set_today, issued_through
):
    set_today("2013-11-01")
    open_with(AMATEUR, "2011-02-01", A=1600, B=1600, C=1600)
    approved(report_of(AMATEUR, "2011-02-10", "A-B:1 A-B:1 A-B:1 A-B:1"))
    approved(report_of(AMATEUR, "2011-04-10", "A-B:1 A-B:1 A-B:1 A-B:1"))
    approved(report_of(AMATEUR, "2011-05-20", "C-A:1 " * 8, days=90))
    issue(AMATEUR, issued_through)
    last = forecast_due_lists(AMATEUR)[-1]
    issue(AMATEUR, "2013-11-01")
    # A removed entry keeps the rating that was lost, so it shows how the long event was rated.
    players = [player("A").pk, player("C").pk]
    assert last.removed == read_entries(Calendar(AMATEUR).latest, players)
    # C beat a player rated 1620 eight times: 1600 + 10 × 8 × (1 − 0.47).
    assert last.removed[player("C").pk].previous == 1642


def test_officers_get_one_summary_three_days_ahead(
    set_today, officer, county_officer, other_system_officer
):
    set_today("2025-03-28")
    open_with(AMATEUR, "2025-02-01", A=1600)
    go_live()
    do_what_is_due()
    assert not Notice.objects.exists()
    set_today("2025-03-29")
    do_what_is_due()
    do_what_is_due()
    assert list(Notice.objects.values_list("user", "key")) == [
        (officer.pk, "draft:chess-amateur:2025-04-01")
    ]
    assert Notice.objects.get().link == reverse("officer:system", args=[AMATEUR])


def test_a_held_list_waits_raises_an_alert_and_is_issued_on_release(set_today, officer_actor):
    set_today("2025-03-01")
    open_with(AMATEUR, "2025-02-01", A=1600)
    go_live()
    hold_list(officer_actor, AMATEUR, "a report is in the post")
    set_today("2025-04-02")
    do_what_is_due()
    with pytest.raises(Refusal, match="holding"):
        issue(AMATEUR, "2025-04-01")
    assert status_of(AMATEUR).overdue
    assert Notice.objects.filter(key="overdue:chess-amateur:2025-04-01").count() == 1
    release_list(officer_actor, AMATEUR)
    do_what_is_due()
    assert issued() == ["2025-02-01", "2025-04-01"]


@pytest.mark.parametrize("who", ["arbiter", "county_officer", "other_system_officer"])
def test_only_the_systems_national_officer_issues_or_holds_its_lists(request, who):
    actor = request.getfixturevalue(f"{who}_actor")
    for action, arguments in (
        (issue_lists, []),
        (set_live, [[]]),
        (hold_list, ["why"]),
        (release_list, []),
    ):
        with pytest.raises(PermissionDenied):
            action(actor, AMATEUR, *arguments)


def test_the_next_list_names_movers_lapses_and_the_reports_that_would_prevent_them():
    idle = day("2023-06-30")
    register("N", fmjd_100=2250)
    open_with(
        DRAUGHTS,
        "2025-01-01",
        A=2200,
        B=2200,
        Gone=(2200, 40, idle),
        Resting=(2350, 40, idle),
        Low=(1990, 40, idle),
    )
    approved(report_of(DRAUGHTS, "2025-02-10", "A-B:1 A-B:1 A-B:1 A-B:1 N-A:="))
    waiting = submitted(report_of(DRAUGHTS, "2025-03-10", "Gone-A:= Low-B:="))
    next_list = calculate_next_list(DRAUGHTS)
    named = {
        field: set(getattr(next_list, field))
        for field in ("newcomers", "removed", "inactive", "movers")
    }
    expected = {"newcomers": "N", "removed": "Gone Low", "inactive": "Resting", "movers": "A B"}
    assert named == {
        field: {player(each).pk for each in numbers.split()} for field, numbers in expected.items()
    }
    assert next_list.rescues == [(waiting.section, [player("Gone").pk])]
    assert len(Calendar(DRAUGHTS).lists) == 1
