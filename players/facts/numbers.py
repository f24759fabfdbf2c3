"""No two players get numbers that differ only by case. An office may hold older pairs that do."""

from collections.abc import Iterable

from common.findings import Text, text
from players.models import SearchKey
from players.search.index import number_key


class TakenNumbers:
    """Tells which of some numbers are taken, by the register or by each other."""

    def __init__(self, numbers: Iterable[str]) -> None:
        # The search index has every record's number, in lower case.
        keys = SearchKey.objects.filter(key__among=[number_key(each) for each in numbers if each])
        held = keys.values_list("player__number", flat=True)
        self._spellings = {number.lower(): number for number in held}

    def claim(self, number: str) -> Text | None:
        """Takes the number, or returns why it cannot be had. A blank one is always free."""
        taken = self._spellings.get(number.lower())
        if taken == number:
            return text("The number %(id)s is already taken.", id=number)
        if taken:
            return text(
                "The number %(id)s is already taken, as %(taken)s: case makes no difference.",
                id=number,
                taken=taken,
            )
        if number:
            self._spellings[number.lower()] = number
        return None
