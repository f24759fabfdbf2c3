import pytest
from django.core.management import CommandError
from django.db.models import F, Value
from django.db.models.functions import Replace

from accounts.actors import COMMAND_LINE
from players.models import Move, Player, Suspension
from players.register import edit_player
from publication.corrections.requests import Suspend
from publication.suspending import suspend
from publication.verification import verify
from ratings.models import Approval, EventResult, ListEntry, RatingList, Revision
from tests.guards import guards_lifted
from tests.office import (
    AMATEUR,
    approved,
    correct,
    day,
    issue,
    open_with,
    player,
    replacement,
    report_of,
    run,
)
from tournaments.models import Section, Submission


@pytest.fixture(autouse=True)
def office(transactional_db):
    open_with(AMATEUR, "2025-02-01", A=1600, B=1600, C=1700)
    key = approved(report_of(AMATEUR, "2025-02-10", "A-B:1")).pk
    issue(AMATEUR, "2025-06-01")
    correct(replacement(key, report_of(AMATEUR, "2025-02-10", "A-B:0")))
    approved(report_of(AMATEUR, "2025-06-10", "A-C:1"))


def entries_of(dated, number, layer=1):
    return ListEntry.objects.filter(
        rating_list=RatingList.objects.get(date=dated), player=player(number), layer=layer
    )


def swapped(field, old, new):
    return {field: Replace(F(field), Value(old), Value(new))}


TAMPERINGS = {
    "a rating": (
        lambda: entries_of("2025-06-01", "C").update(rating=1701),
        "C is stored as active, 1701",
    ),
    "a game count": (lambda: entries_of("2025-04-01", "A", 2).update(games=1), "A is stored as"),
    "an opening row": (
        lambda: entries_of("2025-02-01", "C").update(rating=1701),
        "list of 2025-02-01: Revision 1",
    ),
    "a superseded row": (
        lambda: entries_of("2025-04-01", "A").update(rating=1),
        "list of 2025-04-01: Revision 1",
    ),
    "a missing row": (lambda: entries_of("2025-06-01", "C").delete(), "C is stored as —"),
    "a working": (
        lambda: entries_of("2025-04-01", "A", 2).update(**swapped("working", "-500", "-501")),
        "working",
    ),
    "an unreadable working": (
        lambda: entries_of("2025-04-01", "A", 2).update(working="{"),
        "cannot be read",
    ),
    "the ranks": (
        lambda: Revision.objects.filter(layer=2).update(counts=[[1700, 3]]),
        "Revision 2",
    ),
    "a pending change": (
        lambda: EventResult.objects.update(**swapped("figures", "640", "650")),
        "stored results",
    ),
    "a result's player": (
        lambda: EventResult.objects.filter(player=player("C")).update(player=player("B")),
        "stored results",
    ),
    "a game": (
        lambda: Approval.objects.update(**swapped("event_json", "[1,1,2,0,", "[1,1,2,2,")),
        "stored results",
    ),
    "a report": (
        lambda: Submission.objects.update(**swapped("report_json", '"black",', '"draw",')),
        "not the one",
    ),
    "a row that repeats a superseded one": (
        lambda: entries_of("2025-06-01", "A", 2).delete(),
        "list of 2025-06-01: A is stored as active, 1605",
    ),
    "an event's state": (lambda: Section.objects.update(state="withdrawn"), "disagree"),
}


def test_verify_passes_after_edits_to_the_register():
    edit_player(COMMAND_LINE, "A", name="Someone Else", sex="F", title="棋协大师")
    assert run("verify") == "3 lists and 2 events agree with the games.\n"


@pytest.mark.parametrize("what", TAMPERINGS)
def test_verify_names_what_was_tampered_with(what):
    tamper, named = TAMPERINGS[what]
    with guards_lifted():
        tamper()
    with pytest.raises(CommandError, match=named):
        run("verify")


@pytest.fixture
def _moves_and_a_suspension(set_today):
    """Two moves, each a month before a list, and a third after both. B has no rank on the last."""
    for day_of_move, home, list_date in [
        ("2025-07-01", "广东", "2025-08-01"),
        ("2025-09-01", "北京", "2025-10-01"),
    ]:
        set_today(day_of_move)
        run("transfer_player", "A", "--to", home, "--reason", "moved house")
        set_today(list_date)
        if home == "北京":
            suspend(COMMAND_LINE, Suspend("B", day(list_date), day(list_date)), "conduct")
        issue(AMATEUR, list_date)
    set_today("2025-11-01")
    run("transfer_player", "A", "--to", "上海", "--reason", "moved house")


def move(position):
    return Move.objects.order_by("pk")[position]


def october():
    return RatingList.objects.filter(date="2025-10-01")


HOMES = "list of 2025-10-01: Its homes"
RANKS = "list of 2025-10-01: Those who have no rank"
OTHER_TAMPERINGS = {
    "an earlier last move": (lambda: october().update(last_move=move(0).pk), HOMES),
    "a later last move": (lambda: october().update(last_move=move(2).pk), HOMES),
    "no last move": (lambda: october().update(last_move=None), HOMES),
    "a deleted move": (lambda: move(1).delete(), HOMES),
    "a move's old home": (
        lambda: Move.objects.update(old_home=move(0).old_home),
        "Player A: The recorded moves",
    ),
    "a home": (lambda: Player.objects.update(home=move(0).old_home), "Player A: The recorded"),
    "nobody unranked": (lambda: Revision.objects.update(suspended=None), RANKS),
    "a deleted suspension": (lambda: Suspension.objects.all().delete(), RANKS),
}


@pytest.mark.parametrize("what", OTHER_TAMPERINGS)
def test_verify_names_wrong_homes_and_ranks(what, _moves_and_a_suspension):
    assert verify() == []
    tamper, named = OTHER_TAMPERINGS[what]
    with guards_lifted():
        tamper()
    with pytest.raises(CommandError, match=named):
        run("verify")


def test_results_stored_before_an_optional_field_was_added_still_agree():
    without_last_field = swapped("figures", ',""]', "]")
    before = list(EventResult.objects.values_list("figures", flat=True))
    EventResult.objects.update(**without_last_field)
    assert not set(before) & set(EventResult.objects.values_list("figures", flat=True))
    assert verify() == []
