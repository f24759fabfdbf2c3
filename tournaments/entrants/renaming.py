"""What becomes of a newcomer's or a guest's link when their name is edited."""

from collections.abc import Mapping

import msgspec

from tournaments.entrants.links import IDENTIFYING_FIELDS, Link
from tournaments.report import Report


def links_of_renamed(old: Report, links: Mapping[int, Link], new: Report) -> dict[int, Link]:
    """Returns the links of the newcomers and guests who were only renamed, with their facts."""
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
        if changed == ["name"]:
            # Nobody has yet compared the new name with the register.
            kept[entrant.no] = msgspec.structs.replace(link, newest_seen=0)
    return kept
