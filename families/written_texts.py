"""Decides which reasons and messages about a player the family may read."""

import re
from collections.abc import Collection

from django.db.models import Q, Value
from django.db.models.functions import Lower, StrIndex
from django.utils.translation import gettext as _

from families.erasure.redacting import number_pattern
from players.models import Player

# An e-mail address, a mobile number or a landline.
CONTACT = re.compile(r"\w@\w|1\d\d[ -]?\d{4}[ -]?\d{4}|0\d{2,3}[ -]?\d{7}")
SHORTEST_NAME = 2
SHORTEST_PLAIN_NUMBER = 5  # Fewer digits could be a round, a rating or a year.


class TextScreen:
    """Withholds each text that mentions another person.

    It goes whole. The rest of it could identify them, and blanking only the names would tell
    whoever wrote it which of many names are registered.
    """

    def __init__(
        self, texts: Collection[str], *, records: list[Player], people: set[str], by_coach: bool
    ) -> None:
        """`records` are the player's own, and `people` are other names and contacts to withhold."""
        self._by_coach = by_coach
        everything = Value("\n".join(texts).lower())
        mentioned = (
            Player.objects.exclude(pk__among=[record.pk for record in records])
            .alias(name_at=StrIndex(everything, Lower("name")))
            .alias(number_at=StrIndex(everything, Lower("number")))
            .filter(Q(name_at__gt=0) | Q(number_at__gt=0))
        )
        names = {name for name in people if len(name) >= SHORTEST_NAME}
        numbers = set()
        for name, number in mentioned.values_list("name", "number"):
            if len(name) >= SHORTEST_NAME:
                names.add(name)
            if not number.isdigit() or len(number) >= SHORTEST_PLAIN_NUMBER:
                numbers.add(number.lower())
        own_names = "\n".join(record.name.lower() for record in records)
        self._names = {name.lower() for name in names if name.lower() not in own_names}
        self._numbers = number_pattern(numbers)

    def shown(self, written: str) -> str:
        """Returns the text, or a sentence that says why it is withheld."""
        if not written:
            return ""
        if self._by_coach:  # The coach has seen the link, and may be the reader.
            return _("Not shown through a card that a coach printed. Ask the rating officer.")
        if self._mentions_someone(written.lower()):
            return _("Not shown, as it mentions another person. Ask the rating officer.")
        return written

    def _mentions_someone(self, written: str) -> bool:
        if CONTACT.search(written) or self._numbers.search(written):
            return True
        return any(name in written for name in self._names)
