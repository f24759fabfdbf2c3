"""The base class of the engine's values."""

from typing import Any, Self

import msgspec


class Value(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """An immutable value with named fields.

    It is stored as a JSON array, so a new field goes last and has a default. Values never form
    cycles, so the garbage collector need not scan the millions that a replay makes.
    """

    def replace(self, **changes: Any) -> Self:
        """Returns a copy with these fields changed."""
        return msgspec.structs.replace(self, **changes)
