"""Finding what was typed into each row of a table, even if the draft has changed since."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest

from desks.arbiter.pages import OpenEvent, mark_of

MARK_SUFFIX = "-mark"


class PostedRows:
    """The rows of a posted table. Each carries a mark of the values that it was shown with.

    In a stale form, typing goes back only into a row that still has those values, wherever it now
    stands. So saving again never undoes another's edit.
    """

    def __init__(self, request: HttpRequest, opened: OpenEvent) -> None:
        self.data = request.POST
        self.is_up_to_date = opened.is_up_to_date(request)
        self.prefixes_by_mark: defaultdict[str, list[str]] = defaultdict(list)
        for name in self.data:
            if name.endswith(MARK_SUFFIX):
                self.prefixes_by_mark[str(self.data[name])].append(name.removesuffix(MARK_SUFFIX))

    def count(self, initial: Mapping[str, Any]) -> int:
        """Returns how many rows that were shown with these values are yet to be taken."""
        return len(self.prefixes_by_mark[mark_of(initial)])

    def take(self, prefix: str, initial: Mapping[str, Any]) -> Mapping[str, Any] | None:
        """Returns the data for a row's form, or None if it has to show the draft's values."""
        if self.is_up_to_date:
            return self.data
        if not self.count(initial):
            return None
        posted_prefix = self.prefixes_by_mark[mark_of(initial)].pop(0)
        return {
            prefix + name.removeprefix(posted_prefix): self.data[name]
            for name in self.data
            if name.startswith(f"{posted_prefix}-")
        }
