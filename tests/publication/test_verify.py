import pytest
from django.core.management import CommandError
from django.db.models import F, Value
from django.db.models.functions import Replace

from accounts.actors import COMMAND_LINE
from players.register import edit_player
from publication.verification import verify
from ratings.models import Approval, EventResult, ListEntry, RatingList, Revision
from tests.guards import guards_lifted
from tests.office import (
    AMATEUR,
    approved,
    correct,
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


def test_results_stored_before_an_optional_field_was_added_still_agree():
    without_last_field = swapped("figures", ',""]', "]")
    before = list(EventResult.objects.values_list("figures", flat=True))
    EventResult.objects.update(**without_last_field)
    assert not set(before) & set(EventResult.objects.values_list("figures", flat=True))
    assert verify() == []
