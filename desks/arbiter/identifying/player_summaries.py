"""What tells a player from a namesake: birth year, sex, region, rating and last event."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from django.utils import timezone

from accounts.regions import display_path
from players.models import Player
from ratings.models import Approval, EventResult
from ratings.storage.lists import read_entries
from ratings.systems import Calendar
from tournaments.models import Submission


class LastEvent(NamedTuple):
    end: date
    name: str


class PlayerSummary(NamedTuple):
    key: str  # The player's id, as a form sends it.
    player: Player
    region: str
    rating: int | None
    last_event: str
    last_played: date | None


def summarise_players(
    players: Collection[Player], submission: Submission
) -> dict[int, PlayerSummary]:
    """Returns summaries by player id, with the ratings in force at the submission's event."""
    player_ids = {player.pk for player in players}
    first_day = submission.report.start or timezone.localdate()
    list_in_force = Calendar(submission.tournament.system).in_force(first_day)
    entries = read_entries(list_in_force, player_ids)
    last_events = _last_events(player_ids)
    paths = {player.home.public_path for player in players}
    regions = {path: display_path(path) for path in paths}

    summaries = {}
    for player in players:
        entry = entries.get(player.pk)
        last_event = last_events.get(player.pk)
        last_played_on_list = entry.last_played if entry else None
        summaries[player.pk] = PlayerSummary(
            key=str(player.pk),
            player=player,
            region=regions[player.home.public_path],
            rating=entry.rating if entry else None,
            last_event=last_event.name if last_event else "",
            last_played=last_event.end if last_event else last_played_on_list,
        )
    return summaries


def _last_events(player_ids: set[int]) -> dict[int, LastEvent]:
    results = EventResult.objects.filter(player__among=player_ids).values_list("player", "approval")
    approvals = Approval.objects.filter(pk__among={approval_id for _player, approval_id in results})
    events = {
        pk: LastEvent(end, name) for pk, end, name in approvals.values_list("pk", "end", "name")
    }
    last_events: dict[int, LastEvent] = {}
    for player_id, approval_id in results:
        event = events[approval_id]
        last_events[player_id] = max(event, last_events.get(player_id, event))
    return last_events
