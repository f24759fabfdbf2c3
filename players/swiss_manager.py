"""The columns in which Swiss-Manager imports a national rating list."""

from players.models import Player
from players.privacy import PublicPlayer

HEADER = ("ID_No", "Name", "Sex", "Fed", "Clubnumber", "ClubName", "Birthday", "Rtg_Nat", "Fide_No", "Rtg_Int")
FEDERATION = "CHN"


def pairing_row(player: Player | PublicPlayer, rating: int | None, region: str) -> tuple[object, ...]:
    """The region stands in for a club, and the birth year for a birthday."""
    sex = "w" if player.sex == "F" else "m"
    return player.number, player.name, sex, FEDERATION, None, region, player.birth_year, rating, player.fide_id, None
