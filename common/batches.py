"""Works through many items while only one batch of them is in memory."""

import heapq
import weakref
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeVar, overload

import msgspec

ITEMS_IN_A_BLOCK = 200  # So few that reading a block does not wake the garbage collector.
MOST_BYTES_IN_MEMORY = 2**17
ITEMS_SORTED_AT_ONCE = 50_000

Item = TypeVar("Item")


def in_batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """Yields the items in lists of that size. The last may be shorter."""
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


class Spool(Sequence[Item]):
    """A list that only grows, and once it is long keeps its items in a nameless temporary file.

    `kind` is the items' type, if they are more than strings, numbers and lists. What is read may
    be a copy, so never change an item.
    """

    def __init__(self, items: Iterable[Item] = (), kind: Any = Any) -> None:
        self._decode = msgspec.msgpack.Decoder(list[kind]).decode
        self._offsets = [0]  # Where each block starts in the file, and where the next will.
        self._unwritten: list[Item] = []
        self._last_read: dict[int, list[Item]] = {}  # At most one block, by its number.
        self.extend(items)

    def append(self, item: Item) -> None:
        self._unwritten.append(item)
        if len(self._unwritten) == ITEMS_IN_A_BLOCK:
            self._write_block()

    def extend(self, items: Iterable[Item]) -> None:
        remaining = iter(items)
        while True:
            self._unwritten += islice(remaining, ITEMS_IN_A_BLOCK - len(self._unwritten))
            if len(self._unwritten) < ITEMS_IN_A_BLOCK:
                return
            self._write_block()

    def __len__(self) -> int:
        return self._written_blocks * ITEMS_IN_A_BLOCK + len(self._unwritten)

    def __iter__(self) -> Iterator[Item]:
        return chain.from_iterable(map(self._block, range(self._written_blocks + 1)))

    @overload
    def __getitem__(self, index: int) -> Item: ...

    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...

    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        positions = range(len(self))[index]
        if isinstance(positions, range):
            return [self[position] for position in positions]
        number, place = divmod(positions, ITEMS_IN_A_BLOCK)
        return self._block(number)[place]

    @property
    def _written_blocks(self) -> int:
        return len(self._offsets) - 1

    @cached_property
    def _file(self) -> IO[bytes]:
        file = SpooledTemporaryFile(MOST_BYTES_IN_MEMORY)  # noqa: SIM115 - closed with the spool
        weakref.finalize(self, file.close)
        return file

    def _write_block(self) -> None:
        self._file.seek(self._offsets[-1])
        self._file.write(msgspec.msgpack.encode(self._unwritten))
        self._offsets.append(self._file.tell())
        self._unwritten = []

    def _block(self, number: int) -> list[Item]:
        if number == self._written_blocks:
            return self._unwritten
        if number not in self._last_read:
            start, end = self._offsets[number : number + 2]
            self._file.seek(start)
            self._last_read = {number: self._decode(self._file.read(end - start))}
        return self._last_read[number]


def sorted_spool(items: Iterable[Any], kind: Any) -> Spool[Any]:
    """Does as `sorted`, for more items than should be in memory."""
    runs: list[Spool[Any]] = []
    for batch in in_batches(items, ITEMS_SORTED_AT_ONCE):
        runs.append(Spool(sorted(batch), kind))
        batch.clear()  # Before the next is made.
    return Spool(heapq.merge(*runs), kind)
