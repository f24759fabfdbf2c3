"""The players on a roster, with all that their coach may see of them."""

from typing import NamedTuple

from desks.coach.standings import RosterStanding, standings_in
from players.models import Player
from players.privacy.public import is_masked
from players.rosters.reading import ClubRoster, players_on
from rating_engine import RULEBOOKS


class Pupil(NamedTuple):
    """A player on a roster: the name, the consent, and otherwise only what is public."""

    number: str
    name: str
    sex: str
    birth_year: int | None
    is_masked: bool
    consent: str
    standings: list[RosterStanding]

    @property
    def lacks_consent(self) -> bool:
        """Whether the name is masked and the family has yet to answer. A refusal is an answer."""
        return self.is_masked and self.consent == Player.Consent.UNKNOWN

    @property
    def has_pending(self) -> bool:
        return any(standing.pending_events for standing in self.standings)

    @property
    def lapses_soon(self) -> bool:
        return any(standing.lapses_soon for standing in self.standings)


def pupils_on(roster: ClubRoster) -> list[Pupil]:
    """Returns the roster's players by number."""
    players = list(players_on(roster).order_by("number"))
    ids = [player.pk for player in players]
    systems = [standings_in(system, ids) for system in RULEBOOKS]
    return [
        Pupil(
            number=player.number,
            name=player.name,
            sex=player.sex,
            birth_year=player.birth_year,
            is_masked=is_masked(player),
            consent=player.consent,
            standings=[standings[player.pk] for standings in systems if player.pk in standings],
        )
        for player in players
    ]
