"""Keeps a job's many rows in parts, so that a page reads only the rows that it shows."""

import secrets
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar, overload

import msgspec

from accounts.jobs.store import KEPT_SECONDS, job_store

ROWS_IN_A_PART = 1000
Row = TypeVar("Row")


class PagedRows(Sequence[Row]):
    """A list whose rows are in the jobs' store. It is small, so a job's result can hold it."""

    def __init__(self, rows: Sequence[Row], row_type: type[Row]) -> None:
        self.key = secrets.token_hex(16)
        self.length = len(rows)
        self.row_type: Any = row_type
        for part, first in enumerate(range(0, len(rows), ROWS_IN_A_PART)):
            encoded = msgspec.json.encode(rows[first : first + ROWS_IN_A_PART])
            # The rows must outlast the result that holds them.
            job_store().set(f"rows {self.key} {part}", encoded, expire=2 * KEPT_SECONDS)

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Row]:
        for first in range(0, self.length, ROWS_IN_A_PART):
            yield from self._read_part(first // ROWS_IN_A_PART)

    @overload
    def __getitem__(self, index: int) -> Row: ...

    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...

    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        positions = range(self.length)[index]
        if isinstance(positions, int):
            return self[positions : positions + 1][0]
        needed = {position // ROWS_IN_A_PART for position in positions}
        parts = {part: self._read_part(part) for part in needed}
        return [parts[each // ROWS_IN_A_PART][each % ROWS_IN_A_PART] for each in positions]

    def _read_part(self, part: int) -> list[Row]:
        row_type = self.row_type
        encoded = job_store()[f"rows {self.key} {part}"]
        return msgspec.json.decode(encoded, type=list[row_type])  # type: ignore[valid-type]
