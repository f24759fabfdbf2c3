"""The columns of a rating list as the pairing program Swiss-Manager imports it."""

from players.privacy.public import PublicPlayer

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
    """Returns a player's cells, in the order of the columns."""
    cells = {
        "ID_No": player.number,
        "Name": player.name,
        "Sex": "w" if player.sex == "F" else "m",
        "Fed": "CHN",
        "ClubName": player.region,
        "Birthday": player.birth_year,
        "Rtg_Nat": rating,
        "Fide_No": player.fide_id,
    }
    return [cells.get(column) for column in COLUMNS]
