"""The record that each row of an import names, and the storing of the new ones."""

from array import array
from collections.abc import Iterator

from common.batches import Spool, in_batches
from players.new_player import NewPlayer, PlayerRecord
from players.search.index import PreparedKeys
from players.storing import insert_records, note_new_players, take_numbers

NEWCOMERS_AT_ONCE = 1000


class RowRecords:
    """One record for each row, in the file's order. Newcomers wait in a spool."""

    def __init__(self) -> None:
        self.newcomers: Spool[NewPlayer] = Spool(kind=NewPlayer)
        self.new_rows = array("l")  # The row of each newcomer.
        self.unnumbered_count = 0  # Of the newcomers, as the file gave them.
        self.others: dict[int, PlayerRecord] = {}  # By row: the known, and those who are refused.

    def __len__(self) -> int:
        return len(self.new_rows) + len(self.others)

    def __iter__(self) -> Iterator[PlayerRecord]:
        newcomers = iter(self.newcomers)
        for row in range(len(self)):
            yield self.others[row] if row in self.others else next(newcomers)

    def newcomers_with_rows(self) -> Iterator[tuple[int, NewPlayer]]:
        return zip(self.new_rows, self.newcomers, strict=True)

    def add_newcomer(self, row: int, player: NewPlayer) -> None:
        """Moves a row's record from the `others`. It must have all its facts by now."""
        del self.others[row]
        self.newcomers.append(player)
        self.new_rows.append(row)
        if not player.number:
            self.unnumbered_count += 1

    def insert_newcomers(self, keys: PreparedKeys) -> None:
        """Stores the newcomers, which then have their `id` and `number`."""
        given = (player.number for player in self.newcomers)
        free_numbers = iter(take_numbers(self.unnumbered_count, given))
        stored: Spool[NewPlayer] = Spool(kind=NewPlayer)
        for batch in in_batches(self.newcomers, NEWCOMERS_AT_ONCE):
            for player in batch:
                player.number = player.number or next(free_numbers)
            insert_records(batch)
            stored.extend(batch)
        self.newcomers = stored
        keys.add_to_index(self.newcomers_with_rows())
        note_new_players(len(stored))
