"""Gives every bye a column, so that a player's rounds in a TRF add up to the points."""

from collections import Counter

from tournaments.byes import CountedByes, count_byes, letter_for
from tournaments.formats.shared.mirroring import WIN
from tournaments.formats.shared.scorecards import Scorecards
from tournaments.report import Report

ByeLetters = dict[int, str]  # By column.


def place_byes(report: Report, cards: Scorecards) -> dict[int, ByeLetters]:
    """Returns the byes by start number, and adds to `cards` any columns that they need."""
    players_paired = Counter(column for games in cards.games.values() for column in games)
    return {no: _place(byes, cards, no, players_paired) for no, byes in count_byes(report).items()}


def _place(
    byes: CountedByes, cards: Scorecards, no: int, players_paired: Counter[int]
) -> ByeLetters:
    letters: ByeLetters = {}
    for bye in byes.with_round:
        while bye.round not in cards.column_rounds:
            cards.add_empty_column()
        letters[cards.column_rounds.index(bye.round)] = bye.letter
    for halves_left in range(byes.other_halves, 0, -WIN):
        taken = {*cards.games[no], *letters}
        while not _free_columns(cards, taken):
            cards.add_empty_column()
        # The fewer others sat a round out, the likelier it is that this player had its bye.
        column = max(_free_columns(cards, taken), key=lambda column: players_paired[column])
        letters[column] = letter_for(min(halves_left, WIN))
    return letters


def _free_columns(cards: Scorecards, taken: set[int]) -> list[int]:
    """Returns the columns of the rounds in which a player has neither a game nor a bye."""
    busy_rounds = {cards.column_rounds[column] for column in taken} - {None}
    return [
        column
        for column, round_ in enumerate(cards.column_rounds)
        if column not in taken and round_ not in busy_rounds
    ]
