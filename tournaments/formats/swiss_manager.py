"""The columns of a rating list as the pairing program Swiss-Manager imports it."""

from players.privacy import PublicPlayer

COLUMNS = (
    "ID_No",
    "Name",
    "Sex",
    "Fed",
    "Clubnumber",
    "ClubName",
    "Birthday",
    "Rtg_Nat",
    "Fide_No",
    "Rtg_Int",
)


def swiss_manager_row(player: PublicPlayer, rating: int | None) -> list[object]:
    """The birth year stands for the birthday, and the region for the club."""
    person = [
        player.number,
        player.name,
        "w" if player.sex == "F" else "m",
        "CHN",
        None,
        player.region,
    ]
    return [*person, player.birth_year, rating, player.fide_id, None]
