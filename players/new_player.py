"""A record that is yet to be stored, at a fifth of the memory of a `Player`."""

from datetime import date

import msgspec

from players.facts.periods import StoredPeriods
from players.models import Player


class NewPlayer(msgspec.Struct, gc=False, array_like=True):
    """The facts that an import can give a newcomer, under the names that `Player` has."""

    home_id: int
    id: int | None = None
    number: str = ""
    name: str = ""
    sex: str = ""
    birth: str = ""
    title: str = ""
    consent: str = ""
    fide_id: str = ""
    fmjd_id: str = ""
    fmjd_100: int | None = None
    fmjd_64: int | None = None
    national_rating: int | None = None
    registrations: StoredPeriods = []
    club: str = ""

    @property
    def birth_year(self) -> int | None:
        return int(self.birth[:4]) if self.birth else None

    @property
    def birth_date(self) -> date | None:
        return date.fromisoformat(self.birth) if len(self.birth) > 4 else None

    def as_player(self) -> Player:
        facts = msgspec.structs.asdict(self)
        club = facts.pop("club")
        player = Player(**facts)
        player.club = club
        player._state.adding = self.id is None
        return player


PlayerRecord = Player | NewPlayer
