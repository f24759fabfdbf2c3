"""Which figures the public may see, where a list is signed off in parts (rules L5).

An unsigned rating could be worked out from the change that led to it, from a change that started from it, or from
an opponent's average. So all of those are withheld with it.
"""

from collections.abc import Collection, Mapping
from datetime import date

from players.models import Player
from publication.sign_off import publicity_of
from rating_engine.values import Result
from ratings.models import Approval, RatingList
from ratings.storage.lists import read_standings
from ratings.systems import Calendar

Seats = Mapping[int, int | None]  # An event's players by start number; None is a guest.


class Disclosure:
    """It answers only for the players whom it has been told to `consider`."""

    def __init__(self, calendar: Calendar) -> None:
        self.calendar = calendar
        signed = publicity_of(calendar.lists)
        self.partly_signed = {
            each: publicity for each, publicity in signed.items() if not publicity.is_whole
        }
        self.unsigned: dict[int | None, set[date]] = {}

    def consider(self, players: Collection[int]) -> None:
        if not self.partly_signed:
            return
        homes = dict(Player.objects.filter(pk__among=players).values_list("pk", "home__path"))
        for rating_list, publicity in self.partly_signed.items():
            for player, standing in read_standings(rating_list, players).items():
                if standing.rating is not None and not publicity.shows(
                    homes[player], standing.rating
                ):
                    self.unsigned.setdefault(player, set()).add(rating_list.date)

    def hides_entry(self, player: int, rating_list: RatingList | None) -> bool:
        return rating_list is not None and rating_list.date in self.unsigned.get(player, ())

    def hides_seat(self, player: int | None, approval: Approval) -> bool:
        """Whether he has an unsigned rating on any list from the one in force to the one that counts the event."""
        if player not in self.unsigned:
            return False
        in_force = self.calendar.in_force(approval.start)
        since = in_force.date if in_force else date.min
        return any(since <= day <= approval.list_date for day in self.unsigned[player])

    def hides_result(self, result: Result, approval: Approval, seats: Seats) -> bool:
        if not self.unsigned:
            return False
        opponents = (
            [seats[opponent] for _, opponent, _, _ in result.counted]
            if result.average is not None
            else []
        )
        return any(self.hides_seat(player, approval) for player in (result.player, *opponents))
