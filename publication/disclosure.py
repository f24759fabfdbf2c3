"""Which figures the public may see, where a list is signed off in parts (rules L5).

An unsigned rating could be worked out from the change that led to it, from a change that started
from it, or from an opponent's average. So all of those are withheld with it.
"""

from collections.abc import Collection, Mapping
from datetime import date
from typing import Any

from django.db.models import QuerySet

from common.db.prepared import PreparedQuery
from players.edition import once_per_edition
from publication.sign_off import Publicity, publicity_of
from rating_engine.values import Result
from ratings.models import Approval, ListEntry, RatingList
from ratings.replay.periods import Turn
from ratings.storage.homes import entry_home
from ratings.storage.lists import entries_in_force
from ratings.systems import Calendar

EventPlayers = Mapping[int, int | None]  # By start number. None is a guest.


class Disclosure:
    """Tells which figures are withheld, for the players that have been passed to `load`."""

    def __init__(self, calendar: Calendar) -> None:
        self.calendar = calendar
        self.partly_signed = _partly_signed(*calendar.lists) if calendar.traits.has_sign_off else {}
        self.unsigned_dates: dict[int | None, set[date]] = {}  # By player.

    def load(self, players: Collection[int], since: date = date.min) -> None:
        """Finds the lists on which these players' ratings are not signed off.

        With `since`, it can answer only for events that began on that day or later.
        """
        if not self.partly_signed or not players:
            return
        in_force = self.calendar.in_force(since)
        first_date = in_force.date if in_force else date.min
        lists = {each.pk: each for each in self.partly_signed if each.date >= first_date}
        for list_id, player, home, rating in ratings_with_homes(lists, players):
            publicity = self.partly_signed[lists[list_id]]
            if rating is not None and not publicity.shows(home, rating):
                self.unsigned_dates.setdefault(player, set()).add(lists[list_id].date)

    def hides_entry(self, player: int, rating_list: RatingList | None) -> bool:
        return rating_list is not None and rating_list.date in self.unsigned_dates.get(player, ())

    def hides_previous_entry(self, player: int, rating_list: RatingList) -> bool:
        if player not in self.unsigned_dates:
            return False
        return self.hides_entry(player, self.calendar.before(rating_list.date))

    def hides_entry_rating(self, player: int | None, event: Approval | Turn) -> bool:
        """Tells whether the player is unsigned on a list from the one in force to the event's."""
        if player not in self.unsigned_dates:
            return False
        in_force = self.calendar.in_force(event.start)
        since = in_force.date if in_force else date.min
        return any(since <= day <= event.list_date for day in self.unsigned_dates[player])

    def hides_result(self, result: Result, event: Approval | Turn, players: EventPlayers) -> bool:
        """Tells whether a result rests on a withheld rating: the player's or an opponent's."""
        if not self.unsigned_dates:
            return False
        involved = [result.player]
        if result.average is not None:
            involved += [players[game.opponent] for game in result.counted]
        return any(self.hides_entry_rating(player, event) for player in involved)


@once_per_edition
def _partly_signed(*lists: RatingList) -> dict[RatingList, Publicity]:
    return {
        rating_list: publicity
        for rating_list, publicity in publicity_of(lists).items()
        if not publicity.is_whole
    }


@PreparedQuery
def ratings_with_homes(
    list_ids: Collection[int], players: Collection[int]
) -> QuerySet[ListEntry, Any]:
    """Returns these players' entries' ratings, each with the home that decides if it shows."""
    # With a filter on the rating too, SQLite would walk each list in order of rating.
    entries = entries_in_force().filter(rating_list__among=list_ids, player__among=players)
    with_homes = entries.annotate(home=entry_home("path"))
    return with_homes.values_list("rating_list", "player", "home", "rating")
