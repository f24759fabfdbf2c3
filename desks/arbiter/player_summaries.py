"""What tells one player from his namesake: birth year, sex, region, rating and last event."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from django.utils import timezone

from accounts.regions import display_path, public_path
from common.db.bulk import fetch_rows
from players.models import Player
from ratings.models import Approval, EventResult
from ratings.storage.lists import read_standings
from ratings.systems import Calendar
from tournaments.models import Submission


class PlayerSummary(NamedTuple):
    key: str
    player: Player
    region: str
    rating: int | None
    last_event: str
    last_played: date | None


def profiles_of(players: Collection[Player], submission: Submission) -> dict[int, PlayerSummary]:
    """By primary key, with the ratings in force at the event, in a fixed number of queries."""
    keys = {player.pk for player in players}
    in_force = Calendar(submission.tournament.system).in_force(
        submission.report.start or timezone.localdate()
    )
    standings, last_events = read_standings(in_force, keys), _last_events(keys)
    regions = {
        path: display_path(public_path(path)) for path in {player.home.path for player in players}
    }
    profiles = {}
    for player in players:
        standing = standings.get(player.pk)
        played, event = last_events.get(player.pk, (standing.last_played if standing else None, ""))
        rating = standing.rating if standing else None
        profiles[player.pk] = PlayerSummary(
            str(player.pk), player, regions[player.home.path], rating, event, played
        )
    return profiles


def _last_events(players: set[int]) -> dict[int, tuple[date, str]]:
    entries = fetch_rows(
        EventResult.objects.filter(player__among=players).values_list("player", "approval")
    )
    approvals = Approval.objects.filter(pk__among={event for _player, event in entries})
    events = {key: (end, name) for key, end, name in approvals.values_list("pk", "end", "name")}
    return {
        player: events[event]
        for player, event in sorted(entries, key=lambda entry: events[entry[1]])
    }
