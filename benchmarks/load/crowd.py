"""The visitors, who ask for different public pages without a pause."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random
from urllib.parse import urlencode

from benchmarks.load.people import Person, Tally
from benchmarks.load.sides import OfficeContents, Side
from benchmarks.specs import AMATEUR

VISITORS = 50
AGE_GROUPS = ["", "U8", "U10", "U12", "U14", "U16", "U18"]


class Crowd:
    """Everybody who uses one server during one scenario."""

    def __init__(self, side: Side, port: int, contents: OfficeContents, seed: str) -> None:
        self.side = side
        self.port = port
        self.contents = contents
        self.random = Random(seed)
        self.people: list[Person] = []
        self.pages = Tally()  # The visitors' requests.
        self.others: dict[str, Tally] = defaultdict(Tally)  # The scenario's own, by kind.

    def person(self, *, is_slow: bool = False) -> Person:
        self.people.append(Person(self.port, is_slow=is_slow))
        return self.people[-1]

    async def leave(self) -> None:
        for person in self.people:
            await person.session.close()

    @asynccontextmanager
    async def visiting(self) -> AsyncIterator[None]:
        """Keeps the visitors asking until the block ends."""
        async with asyncio.TaskGroup() as group:
            visitors = [group.create_task(self._visit()) for _ in range(VISITORS)]
            yield
            for visitor in visitors:
                visitor.cancel()

    async def _visit(self) -> None:
        visitor = self.person()
        while True:
            await self.pages.time(visitor.open(self._next_address()))

    def _next_address(self) -> str:
        kinds = [self.player_address, self._search, self._filtered_list, self._event]
        [kind] = self.random.choices(kinds, weights=[60, 20, 15, 5])
        return kind()

    def player_address(self) -> str:
        return f"/players/{self.random.choice(self.contents.numbers)}/"

    def _search(self) -> str:
        """Most type a whole name, and some only its start or a number."""
        name = self.random.choice(self.contents.names)
        number = self.random.choice(self.contents.numbers)
        [typed] = self.random.choices([name, name[:2], number], weights=[70, 15, 15])
        return f"/players/?{urlencode({'q': typed})}"

    def _filtered_list(self) -> str:
        choices = {
            "region": self.random.choice(self.contents.provinces),
            "sex": self.random.choice(["", "M", "F"]),
            "age": self.random.choice(AGE_GROUPS),
            "page": self.random.choice([1, 1, 2, 3]),
        }
        return f"/lists/{AMATEUR}/?{urlencode(choices)}"

    def _event(self) -> str:
        """Returns an event's crosstable, or one entrant's working."""
        event = self.random.choice(self.contents.events)
        address = f"/tournaments/{event.pk}/"
        working = f"{address}{self.random.randint(1, event.entrants)}/"
        return self.random.choice([address, working])
