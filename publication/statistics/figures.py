"""The figures of the annual report. The page and the workbook take their definitions from here."""

from typing import NamedTuple

from common.findings import Text, text


class ReportFigure(NamedTuple):
    name: str  # Its field in `YearTotals`, and in the command's JSON.
    title: Text
    definition: Text
    counts_people: bool = True  # Then the public gets only its band.


TOURNAMENTS = ReportFigure(
    "tournaments",
    text("Tournaments held"),
    text("Those with a rated section that ended in the year. Each counts for its own authority."),
    counts_people=False,
)
EVENTS = ReportFigure(
    "events",
    text("Rated sections"),
    text("The approved events that ended in the year. A withdrawn one does not count."),
    counts_people=False,
)
GAMES = ReportFigure(
    "games",
    text("Games played"),
    text("Every game played in those sections, rated or not. Byes and forfeits are not games."),
)
PLAYERS = ReportFigure(
    "players",
    text("Players who played"),
    text(
        "Everyone in the register who played one of those games, wherever their home is. A player "
        "counts once in each region played in, so the regions may add up to more than the whole."
    ),
)
FEMALE = ReportFigure(
    "female", text("Women and girls"), text("Those players whom the register gives as female.")
)
GIRLS = ReportFigure(
    "girls", text("Girls"), text("Female players who turned 18 or less in the year.")
)
RATED = ReportFigure(
    "rated",
    text("On the last list"),
    text(
        "Active and inactive players on the latest list at the end of the year. This and the next "
        "two figures go by the player's home on the list."
    ),
)
NEWCOMERS = ReportFigure(
    "newcomers",
    text("Newcomers to the list"),
    text(
        "Players with a rating on a list dated in the year, and none on the list before. Those who "
        "come back after a lapse count, and the opening list does not."
    ),
)
LAPSES = ReportFigure(
    "lapses", text("Lapses"), text("Players whom a list dated in the year removed.")
)
ON_TIME = ReportFigure(
    "on_time",
    text("Reported in time"),
    text("Rated sections whose tournament was first submitted by their deadline, if they had one."),
    counts_people=False,
)
LATE = ReportFigure(
    "late",
    text("Reported late"),
    text("Rated sections whose tournament was first submitted after their deadline."),
    counts_people=False,
)
DAYS_TO_REPORT = ReportFigure(
    "days_to_report",
    text("Days to report"),
    text("The median, from a section's last day to that first submission."),
    counts_people=False,
)
DAYS_TO_APPROVE = ReportFigure(
    "days_to_approve",
    text("Days to approve"),
    text("The median, from that first submission to approval, with any time spent on changes."),
    counts_people=False,
)

COUNTS = [TOURNAMENTS, EVENTS, GAMES, PLAYERS, FEMALE, GIRLS, RATED, NEWCOMERS, LAPSES]
FIGURES = [*COUNTS, ON_TIME, LATE, DAYS_TO_REPORT, DAYS_TO_APPROVE]

AGES_NOTE = text(
    "Players who played, by the age that they turned in the year. Each is in one group only: U10 "
    "is 9 and 10."
)
BANDS_NOTE = text(
    "So that no child can be singled out, players and games are counted in whole tens: 120+ is "
    "120 to 129, and <10 is 0 to 9. Schools and clubs are not shown, and a local rating counts "
    "only once it is signed off."
)
