"""A merge and its undoing, with other corrections between them."""

import pytest

from accounts.actors import COMMAND_LINE
from players.register import edit_player
from publication.corrections.requests import Merge, Unmerge
from publication.verification import verify
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.models import Approval
from tests.office import (
    AMATEUR,
    DRAUGHTS,
    approved,
    correct,
    player,
    register,
    replacement,
    report_of,
    submitted,
)
from tournaments.entrants.identities import identities_of
from tournaments.report import ReportEntrant

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def players():
    register("Keep Drop B")


def report(games, system=AMATEUR, forfeited=None):
    made = report_of(system, "2025-02-10", games)
    if forfeited is not None:
        made.games[forfeited].played = False
    return made


def players_in_event():
    """Returns the one event's players, by start number.

    Its report must lead to the same players, or a correction would move their games.
    """
    approval = Approval.objects.get()
    linked = [identity.player for identity in identities_of(approval.submission).values()]
    assert [each and each.pk for each in linked] == [
        entrant.player for entrant in approval.event.entrants
    ]
    assert verify() == []
    return [each and each.number for each in linked]


def merge():
    """Merges Drop into Keep, and returns the request that would undo it."""
    return Unmerge(correct(Merge("Keep", "Drop")).correction.pk)


@pytest.mark.parametrize("named_as", ["Drop", "Keep"])
def test_the_games_go_back_though_the_event_was_renumbered_meanwhile(named_as):
    event = approved(report("Drop-B:1")).pk
    undo = merge()
    correct(replacement(event, report(f"B-{named_as}:1")))
    assert players_in_event() == ["B", "Keep"]
    correct(undo)
    assert players_in_event() == ["B", "Drop"]


def test_a_guest_who_has_since_taken_the_start_number_keeps_it():
    event = approved(report("Drop-B:1", DRAUGHTS)).pk
    undo = merge()
    renumbered = report("Guest-B:1 Drop-B:1", DRAUGHTS)
    renumbered.players[0] = ReportEntrant(no=1, name="Jan Visser", sex="M", guest=True)
    correct(replacement(event, renumbered))
    correct(undo)
    assert players_in_event() == [None, "B", "Drop"]


@pytest.mark.parametrize(("played", "absent"), [("Keep", "Drop"), ("Drop", "Keep")])
def test_each_keeps_their_own_games_if_the_spare_entry_was_taken_out_meanwhile(played, absent):
    event = approved(report(f"{played}-B:1 {absent}-B:0", forfeited=1)).pk
    undo = merge()
    correct(replacement(event, report(f"{played}-B:1")))
    correct(undo)
    assert players_in_event() == [played, "B"]


@pytest.mark.parametrize(("played", "absent"), [("Keep", "Drop"), ("Drop", "Keep")])
def test_a_spare_entry_goes_back_to_its_record(played, absent):
    approved(report(f"{played}-B:1 {absent}-B:0", forfeited=1))
    correct(merge())
    assert players_in_event() == [played, "B", absent]


def test_an_event_approved_after_the_merge_stays_with_the_kept_record():
    submission = submitted(report("Drop-B:1"))
    undo = merge()
    approve(COMMAND_LINE, submission, Decisions(waive="archive"))
    correct(undo)
    assert players_in_event() == ["Keep", "B"]


def test_a_spare_entry_does_not_give_away_a_masked_name(client):
    edit_player(COMMAND_LINE, "Keep", consent="no")
    twice = report("Keep-B:1 Drop-B:0", forfeited=1)
    twice.players[2].birth_date = "1980"
    event = approved(twice).pk
    merge()
    entrants = client.get(f"/api/v1/tournaments/{event}").json()["players"]
    assert [entrant["name"] for entrant in entrants] == ["P."] * 3
    assert player("Drop").name not in client.get(f"/tournaments/{event}/").text
