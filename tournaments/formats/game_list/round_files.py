"""Puts together files that hold the rounds of one event. A whole event's file stays alone."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from common.findings import Refusal
from common.spreadsheets.reading import Sheet, check_size, read_sheets
from tournaments.formats import MAX_REPORT_BYTES, FileSource
from tournaments.formats.any_table import check_table_size
from tournaments.formats.game_list.grouping import group_blocks, rounds_of
from tournaments.formats.game_list.mapping import maps_games
from tournaments.formats.game_list.reading import blocks_by_sheet
from tournaments.formats.game_list.sheet.blocks import GameBlock
from tournaments.submissions.sources import OriginalFile


class FileSet(NamedTuple):
    """Files that are read as one, and what to hand to the readers for them."""

    files: list[OriginalFile]
    source: FileSource

    @property
    def name(self) -> str:
        return ", ".join(file.name for file in self.files)


class _PairingFile(NamedTuple):
    sheets: list[Sheet]  # Named after the file, which may give the round.
    blocks: list[GameBlock]

    @property
    def has_first_round(self) -> bool:
        return any(1 in rounds_of(block) for block in self.blocks)


def join_round_files(
    files: Sequence[OriginalFile],
    columns: Mapping[int, str] | None = None,
    encoding_of: Callable[[OriginalFile], str | None] = lambda file: None,
) -> list[FileSet]:
    """Returns every file in one set, in the order given."""
    pairing_files: dict[int, _PairingFile] = {}  # By position.
    for position, file in enumerate(files if len(files) > 1 else []):
        with suppress(Refusal):  # It is reported when the file is read alone.
            pairing_files[position] = _read_pairing_file(file, columns, encoding_of(file))
    companions = _find_companions(pairing_files)

    sets = []
    for position, file in enumerate(files):
        together = sorted(companions.get(position, []))
        if len(together) < 2:
            sets.append(FileSet([file], file.data))
        elif position == together[0]:
            sheets = [sheet for each in together for sheet in pairing_files[each].sheets]
            sets.append(FileSet([files[each] for each in together], sheets))
    return sets


def _read_pairing_file(
    file: OriginalFile, columns: Mapping[int, str] | None, encoding: str | None
) -> _PairingFile:
    """Returns the file's blocks, or none unless each has a round."""
    check_size(file.data, MAX_REPORT_BYTES)
    sheets = [
        Sheet(f"{PurePath(file.name).name} {sheet.name}".strip(), sheet.rows)
        for sheet in read_sheets(file.data, encoding)
    ]
    check_table_size(sheets)
    game_columns = columns if columns and maps_games(columns) else None
    blocks = [block for own in blocks_by_sheet(sheets, game_columns) for block in own]
    if blocks and all(rounds_of(block) for block in blocks):
        return _PairingFile(sheets, blocks)
    return _PairingFile(sheets=[], blocks=[])


def _find_companions(pairing_files: dict[int, _PairingFile]) -> dict[int, set[int]]:
    """Returns, by a file's position, those of all the files that share an event with it."""
    if all(file.has_first_round or not file.blocks for file in pairing_files.values()):
        return {}
    positions = {block: each for each, file in pairing_files.items() for block in file.blocks}
    companions: dict[int, set[int]] = {}
    for event in group_blocks(list(positions)):
        together = {positions[block] for block in event.blocks + event.copies}
        if all(pairing_files[each].has_first_round for each in together):
            continue
        together = together.union(*(companions.get(each, set()) for each in together))
        companions |= dict.fromkeys(together, together)
    return companions
