"""`amend`, and what follows from it (rules V1 to V3)."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from accounts.actors import COMMAND_LINE
from accounts.models import AuditEntry
from publication.corrections.amendments import warnings_about
from publication.corrections.applying import PreviewOutdated, apply_correction, preview_correction
from publication.corrections.jobs import confirm_job, outcome_of, start_job
from publication.corrections.requests import Amend, FixOpening, Withdraw
from publication.issuing import set_live
from publication.models import Erratum
from publication.next_list import calculate_next_list
from publication.schedule import status_of
from publication.verification import verify
from rating_engine import RULEBOOKS
from rating_engine.timeline import BEGINNING, DatedValues
from ratings.models import Approval, EventResult, RatingList
from ratings.replay.whole_history import recalculate_history
from ratings.storage.lists import read_entries
from ratings.systems import Calendar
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
    report_of,
    rows_on,
    run,
    submitted,
    undone,
)
from tests.publication.test_history_properties import OPENING, History, seeded
from tournaments.amendments import Amendment
from tournaments.models import Section, past_deadline
from tournaments.submissions.announcing import announce
from tournaments.submissions.submitting import record_fee

pytestmark = pytest.mark.django_db


def amend(*words, system=AMATEUR):
    return run("amend", "--system", system, *words, "--reason", "council's vote")


@pytest.fixture
def events(set_today):
    """A wins in February, April and June. The last is pending."""
    set_today("2025-06-20")
    open_with(AMATEUR, "2025-02-01", A=1500, B=1500, C=1500, D=1500)
    wins = {"2025-02-10": "A-B:1", "2025-04-10": "A-C:1", "2025-06-10": "A-D:1"}
    approvals = [approved(report_of(AMATEUR, start, games)) for start, games in wins.items()]
    issue(AMATEUR, "2025-06-01")
    return approvals


def stored():
    return every_list(), set(EventResult.objects.values_list("approval", "figures"))


def test_it_revises_only_the_lists_that_it_changes_and_the_pending_events(events):
    printed = amend("--from", "2025-04-10", "--set", "k=20")
    assert ratings_on(AMATEUR, "2025-06-01") == {"A": 1515, "B": 1495, "C": 1490, "D": 1500}
    assert ratings_on(AMATEUR, "2025-06-01", revision=1)["A"] == 1510
    assert [str(each.revision.rating_list.date) for each in Erratum.objects.all()] == ["2025-06-01"]
    assert f"pending\t{events[2].pk}\t\tA\t+4.90\t+9.60" in printed
    assert Approval.objects.get(pk=events[1].pk).reasons == events[1].reasons != {}
    entry = AuditEntry.objects.get(action="amend")
    assert (entry.system, entry.reason) == (AMATEUR, "council's vote")
    assert verify() == []


def test_a_dry_run_prints_the_same_and_changes_nothing(events):
    before = stored()
    printed = amend("--set", "k=20", "--set", "cap=400", "--dry-run")
    assert stored() == before
    assert not Amendment.objects.exists()
    assert printed == amend("--set", "k=20", "cap=400") != ""


def test_an_amendment_for_the_future_or_to_the_same_values_revises_nothing(events):
    before = stored()
    assert amend("--from", "2026-01-01", "--set", "k=20") == ""
    assert amend("--set", "k=10") == ""
    assert stored() == before
    assert Amendment.objects.count() == 2


def test_a_later_correction_uses_each_days_values(events):
    amend("--from", "2025-04-10", "--set", "k=20")
    correct(Withdraw(events[0].pk))
    assert ratings_on(AMATEUR, "2025-06-01") == {"A": 1510, "B": 1500, "C": 1490, "D": 1500}
    assert verify() == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--set kk=20", "no parameter named “kk”"),
        ("--set k=0", "k must be a whole number from 1"),
        ("--set k", "NAME=VALUE"),
        ("--set k=20 --set k=30", "two different values"),
        ("--set champion=unprotected", "no parameter named “champion”"),
        ("--from soon --set k=20", "not a date"),
        ("--set minutes=20", r"^minutes_with_increment \(25\) cannot be more than minutes"),
        ("--set minutes=27", "in force from 2026-01-01: minutes_with_increment"),
        ("--set list_months=1,7", "only from a day after the latest list"),
        ("--from 2025-06-01 --set list_months=6,12", "dated 2025-06-01"),
    ],
)
def test_a_refusal_gives_its_cause_and_changes_nothing(events, words, cause):
    amend("--from", "2026-01-01", "--set", "minutes_with_increment=28")
    with pytest.raises(CommandError, match=cause):
        amend(*words.split())
    assert Amendment.objects.count() == 1


def test_only_the_national_office_amends(county_officer_actor, other_system_officer_actor):
    for actor in (county_officer_actor, other_system_officer_actor):
        with pytest.raises(PermissionDenied):
            apply_correction(actor, Amend(AMATEUR, None, {"k": "20"}), "why")


def test_the_database_refuses_to_change_an_amendment():
    amend("--set", "k=20")
    with pytest.raises(IntegrityError), transaction.atomic():
        Amendment.objects.update(values_json="{}")
    with pytest.raises(IntegrityError), transaction.atomic():
        Amendment.objects.all().delete()


def test_an_officer_confirms_a_preview_and_the_pages_describe_it(
    events, officer_actor, officer_client, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        job = start_job(officer_actor, Amend(AMATEUR, day("2025-04-10"), {"k": "20"}), "secret")
    job.refresh_from_db()
    with django_capture_on_commit_callbacks(execute=True):
        confirm_job(officer_actor, job, outcome_of(job).token)
    assert Amendment.objects.get().entered_by == officer_actor.user
    assert (
        "from 10 Apr 2025 (k=20)" in officer_client.get("/desk/officer/corrections/history/").text
    )
    erratum = officer_client.get(f"/lists/{AMATEUR}/2025-06-01/revisions/2/").text
    assert "The rules were amended" in erratum
    assert "secret" not in erratum


def test_a_preview_is_outdated_by_another_amendment(events):
    request = Amend(AMATEUR, day("2026-01-01"), {"k": "20"})
    seen = preview_correction(COMMAND_LINE, request).token
    amend("--from", "2026-01-01", "--set", "k=30")
    with pytest.raises(PreviewOutdated):
        apply_correction(COMMAND_LINE, request, "why", seen=seen)


def test_new_months_move_pending_events_and_the_schedule(events, set_today):
    set_live(COMMAND_LINE, AMATEUR, [])
    outcome = correct(Amend(AMATEUR, day("2025-06-02"), {"list_months": "1,7"})).outcome
    assert outcome.moved == [(events[2].pk, day("2025-08-01"), day("2025-07-01"))]
    assert status_of(AMATEUR) == (day("2025-07-01"), True, False)
    assert calculate_next_list(AMATEUR).events == 1
    set_today("2026-02-02")
    issued = [str(each.rating_list.date) for each in issue(AMATEUR, "2026-02-01")]
    assert issued == ["2025-07-01", "2026-01-01"]
    assert ratings_on(AMATEUR, "2025-07-01")["A"] == 1515
    assert verify() == []


def test_g15_an_inactive_opening_row_stays_inactive_under_a_longer_idle_time():
    open_with(DRAUGHTS, "2024-01-01", A=(2350, None, None, True), B=2200)
    issue(DRAUGHTS, "2024-07-01")
    amend("--set", "idle_years=3", system=DRAUGHTS)
    assert rows_on(DRAUGHTS, "2024-07-01")["A"] == ("inactive", 2350, 30, day("2020-12-31"))
    assert verify() == []


def test_g15_only_an_assumed_date_moves_with_the_idle_time():
    assumed = day("2021-12-31")
    open_with(DRAUGHTS, "2024-01-01", A=(2350, None, assumed, True), B=(2350, None, None, True))
    issue(DRAUGHTS, "2024-07-01")
    correct(FixOpening(DRAUGHTS, "B", rating=2360, games=30, last_played=assumed, inactive=True))
    amend("--set", "idle_years=3", system=DRAUGHTS)
    assert rows_on(DRAUGHTS, "2024-07-01") == {
        "A": ("active", 2350, 30, assumed),
        "B": ("inactive", 2360, 30, day("2020-12-31")),
    }
    assert verify() == []


def test_an_old_working_keeps_its_old_figures(client):
    open_with(DRAUGHTS, "2025-01-01", A=(2200, 0), B=2200, C=2200)
    old = approved(report_of(DRAUGHTS, "2025-02-28", "A-B:1"))
    new = approved(report_of(DRAUGHTS, "2025-03-01", "A-C:1"))
    assert "first 30 rated games" in client.get(f"/tournaments/{new.pk}/1/").text
    amend("--from", "2025-03-01", "--set", "new_games=18", system=DRAUGHTS)
    assert "first 30 rated games" in client.get(f"/tournaments/{old.pk}/1/").text
    assert "first 18 rated games" in client.get(f"/tournaments/{new.pk}/1/").text


def test_the_calculator_has_todays_values(client, set_today):
    address = f"/calculator/?system={AMATEUR}&rating=1500&opponents=1500&score=1"
    amend("--from", "2025-03-01", "--set", "k=24")
    set_today("2025-02-28")
    assert "10 × (1 − 0.5)" in client.get(address).text
    set_today("2025-03-01")
    assert "24 × (1 − 0.5)" in client.get(address).text


def test_a_report_is_overdue_by_the_deadline_of_its_first_day(arbiter_actor, set_today, client):
    set_today("2025-02-01")
    for start in ("2025-02-28", "2025-03-01"):
        plan = report_of(AMATEUR, start, "", level="city")
        plan.end = day("2025-03-02")
        announce(arbiter_actor, plan, 20, None)
    amend("--from", "2025-03-01", "--set", "deadline_days=3")
    set_today("2025-03-06")
    assert [section.days_left for section in Section.objects.order_by("start")] == [6, -1]
    assert Section.objects.get(past_deadline()).start == day("2025-03-01")
    page = client.get("/tournaments/?stage=overdue").text
    assert "Open of 2025-03-01" in page
    assert "Open of 2025-02-28" not in page


def test_a_higher_fee_is_owed_again_and_no_fee_is_not_due():
    open_with(AMATEUR, "2025-02-01", A=1500, B=1500)
    section = submitted(report_of(AMATEUR, "2025-03-01", "A-B:1", entry_fees=1000)).section
    record_fee(COMMAND_LINE, section)
    marks = Section.objects.values_list("fee_due", "fee_paid")
    assert marks.get() == (True, True)
    for start, warnings in [("2025-03-01", 1), ("2025-03-02", 0)]:
        assert len(warnings_about(Amend(AMATEUR, day(start), {"fee_percent": "5"}))) == warnings
    assert not warnings_about(Amend(AMATEUR, None, {"k": "20"}))
    amend("--set", "fee_percent=5")
    assert marks.get() == (True, False)
    amend("--set", "fee_percent=0")
    assert marks.get() == (False, False)


def test_public_pages_read_the_amendments_once_for_each_edition(events, client):
    addresses = ["/", "/players/A/", "/players/B/", "/tournaments/", "/rules/"]
    with CaptureQueriesContext(connection) as queries:
        assert {client.get(address).status_code for address in addresses} == {200}
    assert sum(Amendment._meta.db_table in query["sql"] for query in queries) == 1


def test_history_can_be_tried_under_other_rules_without_storing_anything(events):
    before = stored()
    timeline = Calendar(AMATEUR).timeline.amended(DatedValues(BEGINNING, {"k": 20}))
    *lists, pending = recalculate_history(Calendar(AMATEUR, timeline))
    assert [each.entries[player("A").pk].rating for each in lists] == [1500, 1510, 1520]
    assert list(pending.results) == [events[2].pk]
    assert stored() == before


# Values that move figures, and that cannot contradict each other.
CHOICES = {
    "k": ["8", "24"],
    "k_new": ["15", "40"],
    "new_games": ["5", "45"],
    "k_high": ["15"],
    "high_above_men": ["2150"],
    "cap": ["none", "60"],
    "base_men": ["1400", "2100"],
    "floor_men": ["1900", "2120"],
    "inactive_from_men": ["2100"],
    "idle_years": ["1", "3"],
    "first_games": ["4", "12"],
    "ceiling_province": ["1900"],
    "rounding": ["event"],
    "expectation": ["game"],
    "k_by": ["event"],
    "round_robin": ["swiss"],
    "champion": ["unprotected"],
    "founding": ["always"],
    "two_games": ["separate"],
}


def random_amendment(random, system):
    names = sorted(CHOICES.keys() & RULEBOOKS[system].declarations.keys())
    values = {name: random.choice(CHOICES[name]) for name in random.sample(names, 4)}
    some_day = day(OPENING) + timedelta(random.randrange(1800))
    return Amend(system, random.choice([None, day("2022-01-01"), some_day, some_day]), values)


def all_that_is_stored():
    """The lists and the results, without the events' keys, which may differ."""
    entries = {
        (each.date, key): (entry.status, entry.rule, entry.previous, len(entry.memory.pool))
        for each in RatingList.objects.all()
        for key, entry in read_entries(each).items()
    }
    return every_list(), entries, set(EventResult.objects.values_list("approval__name", "figures"))


@pytest.mark.parametrize("system", RULEBOOKS)
@seeded
@given(seed=st.integers(0, 2**32))
def test_amending_late_gives_the_lists_of_having_amended_in_time(system, seed):
    with undone():
        history = History(system, seed)
        history.opening[next(iter(history.opening))] = (2350, None, None, True)
        amendments = [random_amendment(history.random, system) for _ in range(3)]
        with undone():
            history.play()
            unamended = all_that_is_stored()
            for amendment in amendments:
                seen = preview_correction(COMMAND_LINE, amendment).token
                apply_correction(COMMAND_LINE, amendment, "late", seen=seen)
            assert verify() == []
            amended_late = all_that_is_stored()
        for amendment in amendments:
            correct(amendment)
        keys = history.play()
        assert all_that_is_stored() == amended_late != unamended
        history.correct_something(keys)
        assert verify() == []
