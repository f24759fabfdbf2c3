"""A catch-up calculates without the lock, so history may change before it stores anything."""

import pytest

from accounts.actors import COMMAND_LINE
from common.findings import Refusal
from publication.catching_up import TRIES_WITHOUT_LOCK
from publication.corrections.requests import Adjust, Amend, Suspend
from publication.issuing import hold_list, issue_lists
from publication.suspending import suspend
from publication.verification import verify
from ratings.models import Approval, RatingList, Revision
from tests.office import (
    AMATEUR,
    approved,
    correct,
    day,
    every_list,
    issue,
    open_with,
    register,
    replacement,
    report_of,
    run,
    undone,
)

pytestmark = pytest.mark.django_db

LAST = day("2025-08-01")


@pytest.fixture(autouse=True)
def _two_lists_due():
    open_with(AMATEUR, "2025-02-01", A=1600, B=1700, C=1800)
    approved(report_of(AMATEUR, "2025-03-01", "A-B:1 A-C:1"))
    issue(AMATEUR, "2025-04-01")
    approved(report_of(AMATEUR, "2025-05-01", "A-B:1 B-C:1"))


def replace(start, games):
    event = Approval.objects.get(start=start).pk
    correct(replacement(event, report_of(AMATEUR, start, games)))


CHANGES = {
    "approval": lambda: approved(report_of(AMATEUR, "2025-05-10", "C-A:1")),
    "pending event": lambda: replace("2025-05-01", "A-B:0 B-C:1"),
    "issued event": lambda: replace("2025-03-01", "A-B:0 A-C:0"),
    "adjustment": lambda: correct(Adjust(AMATEUR, day("2025-06-01"), {"A": 1900})),
    "amendment": lambda: correct(Amend(AMATEUR, day("2025-04-15"), {"k": "7"})),
    "suspension": lambda: suspend(COMMAND_LINE, Suspend("A", day("2025-07-01"), LAST), "conduct"),
}


def issue_with(*changes):
    """Makes a change each time that the lists are calculated. Returns how many times that was."""
    waiting = list(changes)
    calculated = []

    def progress(done, total):
        if done == total:
            calculated.append(total)
            if waiting:
                waiting.pop(0)()

    issue_lists(COMMAND_LINE, AMATEUR, LAST, progress)
    return len(calculated)


def stored():
    ranks = Revision.objects.order_by("rating_list__date", "layer").values_list("suspended")
    return every_list(), list(ranks)


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_during_the_calculation_counts_as_if_it_had_come_first(name):
    with undone():
        issue_with()
        unchanged = stored()
    with undone():
        CHANGES[name]()
        issue_with()
        expected = stored()
    assert issue_with(CHANGES[name]) == 2
    assert stored() == expected != unchanged
    assert verify() == []


def test_a_change_that_the_lists_do_not_depend_on_costs_no_second_calculation():
    def change():
        register("D")
        approved(report_of(AMATEUR, "2025-09-01", "A-D:1"))

    assert issue_with(change) == 1
    assert verify() == []


def test_it_finishes_although_every_try_without_the_lock_is_outdated():
    changes = list(CHANGES.values())[:TRIES_WITHOUT_LOCK]
    assert issue_with(*changes) == TRIES_WITHOUT_LOCK + 1
    assert RatingList.objects.latest("date").date == LAST
    assert verify() == []


def test_a_hold_during_the_calculation_refuses_every_list():
    before = stored()
    with pytest.raises(Refusal, match="holding"):
        issue_with(lambda: hold_list(COMMAND_LINE, AMATEUR, "an appeal"))
    assert stored() == before


def test_a_dry_run_prints_the_same_and_stores_nothing():
    before = stored()
    words = ["publish", "--system", AMATEUR, "--through", LAST]
    printed = run(*words, "--dry-run")
    assert stored() == before
    assert run(*words) == printed != ""
