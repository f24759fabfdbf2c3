"""Coaches and their rosters, for any test."""

from accounts.actors import COMMAND_LINE
from players.rosters.editing import add_to_roster, open_roster
from tests.conftest import make_user


def make_coach(username="coach", club="百花小学", path="", pupils=()):
    """A coach, with the players of those numbers on the roster."""
    coach = make_user(username, role="coach", path=path, systems=[])
    coach.club = club
    coach.save()
    add_to_roster(COMMAND_LINE, open_roster(club, coach.authority), pupils)
    return coach
