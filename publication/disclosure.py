"""Which figures the public may see, where a list is signed off in parts (rules L5).

An unsigned rating could be worked out from the change that led to it, from a change that started
from it, or from an opponent's average. So all of those are withheld with it.
"""

from collections.abc import Collection, Mapping
from datetime import date

from publication.sign_off import publicity_of
from rating_engine.values import Result
from ratings.models import Approval, RatingList
from ratings.storage.homes import home_paths
from ratings.storage.lists import read_entries
from ratings.systems import Calendar

EventPlayers = Mapping[int, int | None]  # By start number. None is a guest.


class Disclosure:
    """Tells which figures are withheld, for the players that have been passed to `load`."""

    def __init__(self, calendar: Calendar) -> None:
        self.calendar = calendar
        self.partly_signed = {
            rating_list: publicity
            for rating_list, publicity in publicity_of(calendar.lists).items()
            if not publicity.is_whole
        }
        self.unsigned_dates: dict[int | None, set[date]] = {}  # By player.

    def load(self, players: Collection[int]) -> None:
        """Finds the lists on which these players' ratings are not signed off."""
        if not self.partly_signed:
            return
        homes_by_list = home_paths(self.partly_signed, players)
        for rating_list, publicity in self.partly_signed.items():
            homes = homes_by_list[rating_list.pk]
            for player, entry in read_entries(rating_list, players).items():
                if entry.rating is not None and not publicity.shows(homes[player], entry.rating):
                    self.unsigned_dates.setdefault(player, set()).add(rating_list.date)

    def hides_entry(self, player: int, rating_list: RatingList | None) -> bool:
        return rating_list is not None and rating_list.date in self.unsigned_dates.get(player, ())

    def hides_entry_rating(self, player: int | None, approval: Approval) -> bool:
        """Tells whether the player is unsigned on a list from the one in force to the event's."""
        if player not in self.unsigned_dates:
            return False
        in_force = self.calendar.in_force(approval.start)
        since = in_force.date if in_force else date.min
        return any(since <= day <= approval.list_date for day in self.unsigned_dates[player])

    def hides_result(self, result: Result, approval: Approval, players: EventPlayers) -> bool:
        """Tells whether a result rests on a withheld rating: the player's or an opponent's."""
        if not self.unsigned_dates:
            return False
        involved = [result.player]
        if result.average is not None:
            involved += [players[game.opponent] for game in result.counted]
        return any(self.hides_entry_rating(player, approval) for player in involved)
