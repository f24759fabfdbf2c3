"""What becomes of a newcomer's or a guest's link when their name or number is edited."""

from collections.abc import Mapping

import msgspec

from players.facts.cells import parse_number
from players.facts.numbers import TakenNumbers
from tournaments.entrants.links import IDENTIFYING_FIELDS, Link
from tournaments.report import Report


def links_of_renamed(old: Report, links: Mapping[int, Link], new: Report) -> dict[int, Link]:
    """Returns the links of the newcomers and guests who only got another name or number.

    They keep their facts. A number that is taken may mean a registered player, so that link goes.
    """
    taken = TakenNumbers(entrant.id or "" for entrant in new.players)
    old_entrants = {entrant.no: entrant for entrant in old.players}
    kept = {}
    for entrant in new.players:
        link = links.get(entrant.no)
        if link is None or link.kind == "player":
            continue
        before = old_entrants[entrant.no]
        changed = [
            field
            for field in IDENTIFYING_FIELDS
            if getattr(before, field) != getattr(entrant, field)
        ]
        if not changed or not {"name", "id"}.issuperset(changed):
            continue
        if "id" in changed and link.kind == "newcomer":
            number = parse_number(entrant.id) if entrant.id else ""
            if taken.claim(number):
                continue
            link = msgspec.structs.replace(link, number=number)
        # Nobody has yet compared the new name or number with the register.
        kept[entrant.no] = msgspec.structs.replace(link, newest_seen=0)
    return kept
