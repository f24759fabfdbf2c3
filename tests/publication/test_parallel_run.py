"""`compare_list`: the differences from another list, and the readings and events behind them."""

import json
from datetime import date

import pytest
from django.core.management import CommandError

from accounts.actors import COMMAND_LINE
from publication.corrections.requests import Adjust, Amend, Merge, Withdraw
from publication.parallel import readings
from publication.parallel.comparing import compare_list
from publication.parallel.their_list import read_their_list
from rating_engine import RULEBOOKS
from ratings.models import Approval
from ratings.opening.columns import OPENING
from tests.office import (
    AMATEUR,
    DRAUGHTS,
    approved,
    correct,
    day,
    issue,
    open_with,
    ratings_on,
    register,
    report_of,
    run,
    undone,
)
from tests.publication.test_history_properties import MOMENTS, History

pytestmark = pytest.mark.django_db
APRIL = "2025-04-01"
OTHER_READINGS = {
    "rounding": "event",
    "expectation": "game",
    "k_by": "event",
    "round_robin": "swiss",
    "champion": "unprotected",
    "founding": "always",
    "two_games": "separate",
}


@pytest.fixture
def compare(tmp_path):
    def compare(table, system=AMATEUR, dated=APRIL, *options):
        if isinstance(table, dict):
            rows = [f"{number},{rating or 0}" for number, rating in table.items()]
            table = "\n".join(["id,rating", *rows])
        file = tmp_path / "theirs.csv"
        file.write_text(table, "utf-8")
        printed = run("compare_list", file, "--system", system, "--date", dated, "--json", *options)
        return json.loads(printed)

    return compare


def rated_on(system, dated):
    return {number: rating for number, rating in ratings_on(system, dated).items() if rating}


def list_after(correction, system, dated):
    with undone():
        correct(correction)
        return rated_on(system, dated)


def last_list(system, seed):
    History(system, seed).play()
    lists = Approval.objects.filter(list_date__lte=MOMENTS[-1])
    return max(lists.values_list("list_date", flat=True))


@pytest.mark.parametrize("system", RULEBOOKS)
def test_hidden_readings_are_found_and_each_suggestion_is_what_amending_gives(system, compare):
    dated = last_list(system, seed=3)
    ours = rated_on(system, dated)
    assert compare(ours, system, dated)["differences"] == []
    declared = RULEBOOKS[system].declarations
    others = [pair for pair in OTHER_READINGS.items() if pair[0] in declared]
    found = 0
    for hidden in [*([pair] for pair in others), others[:2], others[1:], others]:
        theirs = list_after(Amend(system, None, dict(hidden)), system, dated)
        comparison = compare(theirs, system, dated)
        suggestions = comparison["suggestions"]
        if theirs == ours:
            assert suggestions == []
            continue
        found += 1
        assert suggestions[0]["equal"] == suggestions[0]["compared"] == len(theirs)
        assert suggestions[0]["set"].items() <= dict(hidden).items()
        order = [(each["compared"] - each["equal"], len(each["set"])) for each in suggestions]
        assert order == sorted(order)
        last = suggestions[-1]
        amended = list_after(Amend(system, None, last["set"]), system, dated)
        assert last["compared"] == len(amended.keys() | theirs.keys())
        assert last["equal"] == len(amended.items() & theirs.items())
    assert found >= 4


def test_a_large_office_finds_the_readings_without_trying_them_all(compare, monkeypatch):
    monkeypatch.setattr(readings, "AFFORDABLE_WORK", 0)
    system = "draughts-64"
    dated = last_list(system, seed=3)
    hidden = {"expectation": "game", "rounding": "event"}
    comparison = compare(list_after(Amend(system, None, hidden), system, dated), system, dated)
    assert comparison["suggestions"][0]["set"] == hidden
    assert comparison["combinations"]["tried"] < 20 < comparison["combinations"]["possible"]


def test_a_reading_that_the_office_has_amended_can_be_changed_back(compare):
    dated = last_list(AMATEUR, seed=3)
    theirs = rated_on(AMATEUR, dated)
    correct(Amend(AMATEUR, None, {"expectation": "game"}))
    assert compare(theirs, AMATEUR, dated)["suggestions"][0]["set"] == {"expectation": "average"}


@pytest.mark.parametrize("system", RULEBOOKS)
def test_a_list_that_is_only_due_is_compared_as_it_will_be_issued(system, compare):
    history = History(system, seed=5)
    open_with(system, "2020-01-01", **history.opening)
    for batch in history.batches:
        for report in batch:
            approved(report)
    dated = max(Approval.objects.values_list("list_date", flat=True))
    with undone():
        issue(system, dated)
        issued = rated_on(system, dated)
    comparison = compare(issued, system, dated)
    assert comparison["equal"] == comparison["compared"] == len(issued)

    kept, *dropped = issued
    correct(Adjust(system, dated, removed=dropped))
    assert compare({kept: issued[kept]}, system, dated)["differences"] == []


def test_a_rating_that_only_the_due_lists_give_can_be_removed(compare):
    """N has a first rating only if the opponents were rated by the list of July 2024."""
    opponents = [f"F{n}" for n in range(9)]
    open_with(DRAUGHTS, "2024-01-01", A=2100)
    register(" ".join([*opponents, "N"]))
    correct(Adjust(DRAUGHTS, day("2024-07-01"), ratings=dict.fromkeys(opponents, 2200)))
    approved(report_of(DRAUGHTS, "2024-09-01", " ".join(f"N-{number}:1" for number in opponents)))

    def rated_by_us():
        differences = compare({"X": 2100}, DRAUGHTS, "2025-01-01")["differences"]
        return {each["id"] for each in differences if each["ours"]}

    assert "N" in rated_by_us()
    correct(Adjust(DRAUGHTS, day("2025-01-01"), removed=["N"]))
    assert "N" not in rated_by_us()


@pytest.fixture
def two_events():
    open_with(AMATEUR, "2025-02-01", **dict.fromkeys("ABCDEFGH", 1500))
    first = approved(report_of(AMATEUR, "2025-03-01", "A-B:1 C-D:1"))
    approved(report_of(AMATEUR, "2025-03-10", "E-F:1 A-E:="))
    issue(AMATEUR, APRIL)
    return first.pk


def test_everyone_with_a_rating_on_either_list_is_compared(two_events, compare):
    register("N")
    theirs = rated_on(AMATEUR, APRIL) | {"A": 1600, "B": None, "N": 1400, "X": 1300, "Y": None}
    del theirs["C"]
    comparison = compare(theirs)
    assert (comparison["compared"], comparison["equal"]) == (10, 5)
    assert comparison["differences"] == [
        {"id": "A", "theirs": 1600, "ours": 1505},
        {"id": "B", "theirs": None, "ours": 1495},
        {"id": "C", "theirs": None, "ours": 1505},
        {"id": "N", "theirs": 1400, "ours": None},
        {"id": "X", "theirs": 1300, "ours": None},
    ]
    assert comparison["unknown"] == [{"id": "X", "name": ""}]
    assert comparison["suggestions"] == comparison["hints"] == []


def test_the_office_copy_agrees_with_its_adjusted_list(two_events, compare):
    correct(Adjust(AMATEUR, day(APRIL), ratings={"A": 1700}, removed=["B"]))
    comparison = compare(run("export_list", "--system", AMATEUR, "--date", APRIL))
    assert comparison["equal"] == comparison["compared"] == 7


def test_a_merged_number_stands_for_the_kept_record(two_events, compare):
    register("Z")
    correct(Merge("H", "Z"))
    theirs = rated_on(AMATEUR, APRIL)
    assert compare({"Z": 1234} | theirs)["differences"] == []
    theirs["Z"] = theirs.pop("H")
    assert compare(theirs)["differences"] == []


def test_rows_without_a_number_are_identified_by_name(two_events, compare):
    comparison = compare("姓名,性别,等级分\nPlayer A,男,1505\n王小明,男,1400\n")
    assert (comparison["compared"], comparison["equal"]) == (9, 1)
    assert comparison["unknown"] == [{"id": None, "name": "王小明"}]


def hints_in(comparison):
    return [(each["kind"], each["event"], "".join(each["players"])) for each in comparison["hints"]]


def test_an_event_that_their_list_lacks_is_pointed_out(two_events, compare):
    theirs = list_after(Withdraw(two_events), AMATEUR, APRIL)
    assert hints_in(compare(theirs)) == [("not-in-theirs", two_events, "ABCD")]


def test_an_old_event_is_pointed_out_beside_a_hidden_reading(compare):
    dated = last_list(AMATEUR, seed=3)
    events = Approval.objects.filter(list_date__lt=MOMENTS[-1]).order_by("list_date", "pk")
    event = events.filter(list_date__lt=dated).last().pk
    with undone():
        correct(Withdraw(event))
        theirs = list_after(Amend(AMATEUR, None, {"rounding": "event"}), AMATEUR, dated)
    [hint] = compare(theirs, AMATEUR, dated)["hints"]
    assert (hint["kind"], hint["event"]) == ("not-in-theirs", event)


def test_an_event_that_their_list_counts_twice_is_pointed_out(two_events, compare):
    theirs = rated_on(AMATEUR, APRIL) | {"A": 1510, "B": 1490, "C": 1510, "D": 1490}
    assert hints_in(compare(theirs)) == [("twice-in-theirs", two_events, "ABCD")]


def test_an_event_that_we_lack_is_pointed_out(two_events, compare):
    theirs = rated_on(AMATEUR, APRIL) | {"B": 1505, "G": 1495, "H": 1495}
    assert hints_in(compare(theirs)) == [("not-in-ours", None, "BGH")]
    [hint] = compare("id,rating,last_played\nG,1505,2025-03-20\nH,1495,2025-03-20\n")["hints"]
    assert "2025-03-20" in hint["message"]


@pytest.mark.parametrize("system", RULEBOOKS)
def test_another_k_is_not_taken_for_a_missing_event(system, compare):
    dated = last_list(system, seed=3)
    comparison = compare(list_after(Amend(system, None, {"k": "40"}), system, dated), system, dated)
    assert comparison["differences"]
    assert "not-in-ours" not in [hint["kind"] for hint in comparison["hints"]]


def test_gaps_that_do_not_balance_are_not_taken_for_a_missing_event(two_events, compare):
    assert compare(rated_on(AMATEUR, APRIL) | {"G": 1600, "H": 1495})["hints"] == []


def test_a_number_under_another_name_is_compared_but_never_adopted(two_events):
    source = OPENING.read("id,name,rating\nA,王小明,1600\nB,Player B,1400".encode())
    their_list = read_their_list(COMMAND_LINE, AMATEUR, day(APRIL), source)
    comparison = compare_list(their_list, lambda done, total: None)
    assert "another name in the register: 1. They include: A." in str(comparison.notes[-1].message)
    assert (comparison.differences[0].number, comparison.differences[0].theirs) == ("A", 1600)
    adjustment = comparison.as_adjustment()
    assert adjustment.ratings == {"B": 1400}
    assert "A" not in adjustment.removed


@pytest.mark.parametrize(
    ("table", "dated", "cause"),
    [
        ("id,rating\nA,1500\nA,1501", APRIL, "A is given more than once"),
        ("id,rating\nA,15o0", APRIL, "15o0"),
        ("id,rating\nA,\nB,1500", APRIL, "The rating is missing"),
        ("id,rating\n,1500", APRIL, "number is missing"),
        ("id,rating\nA,0", APRIL, "Nobody in the file has a rating"),
        ("id,rating\nA,1500", "2025-04-02", "The nearest is dated 2025-04-01"),
        ("id,rating\nA,1500", date(2999, 2, 1), "is issued or due"),
    ],
)
def test_what_cannot_be_compared_is_refused(two_events, compare, table, dated, cause):
    with pytest.raises(CommandError, match=cause):
        compare(table, AMATEUR, dated)


def test_a_system_without_lists_is_refused(compare):
    with pytest.raises(CommandError, match="no list to compare"):
        compare({"A": 2100}, DRAUGHTS)
