"""What tells a player from a namesake: birth year, sex, region, rating and last event."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from django.utils import timezone

from accounts.actors import Actor
from accounts.places.regions import display_path
from players.models import Player
from publication.sign_off import publicity_of
from rating_engine.values import Entries
from ratings.models import Approval, EventResult, RatingList
from ratings.storage.homes import home_paths
from ratings.storage.lists import read_entries
from ratings.systems import Calendar
from tournaments.models import Section, Submission
from tournaments.school_events import NAME_WITHHELD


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
    actor: Actor, players: Collection[Player], submission: Submission
) -> dict[int, PlayerSummary]:
    """Returns summaries by player id, with the ratings in force at the submission's event.

    Outside the actor's authority, unsigned ratings and the names of schools' events are left out.
    """
    player_ids = {player.pk for player in players}
    first_day = submission.report.start or timezone.localdate()
    list_in_force = Calendar(submission.section.system).in_force(first_day)
    entries = read_entries(list_in_force, player_ids)
    last_events = _last_events(actor, player_ids)
    unsigned = _unsigned_for(actor, list_in_force, entries)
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
            rating=entry.rating if entry and player.pk not in unsigned else None,
            last_event=last_event.name if last_event else "",
            last_played=last_event.end if last_event else last_played_on_list,
        )
    return summaries


def _unsigned_for(actor: Actor, rating_list: RatingList | None, entries: Entries) -> set[int]:
    """Returns the players outside the actor's authority whose entries are not public (L5)."""
    if rating_list is None:
        return set()
    publicity = publicity_of([rating_list])[rating_list]
    if publicity.is_whole:
        return set()
    homes = home_paths([rating_list], entries)[rating_list.pk]
    return {
        pk
        for pk, path in homes.items()
        if not actor.covers(path) and not publicity.shows(path, entries[pk].rating)
    }


def _last_events(actor: Actor, player_ids: set[int]) -> dict[int, LastEvent]:
    results = EventResult.objects.filter(player__among=player_ids).values_list("player", "approval")
    approvals = Approval.objects.filter(pk__among={approval_id for _player, approval_id in results})
    of_units = Section.objects.filter(NAME_WITHHELD, approval__in=approvals)
    withheld = {
        pk for pk, path in of_units.values_list("pk", "authority__path") if not actor.covers(path)
    }
    events = {
        pk: LastEvent(end, "" if pk in withheld else name)
        for pk, end, name in approvals.values_list("pk", "end", "name")
    }
    last_events: dict[int, LastEvent] = {}
    for player_id, approval_id in results:
        event = events[approval_id]
        last_events[player_id] = max(event, last_events.get(player_id, event))
    return last_events
