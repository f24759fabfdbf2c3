"""A link is the decision about who one entrant is.

It is kept beside the report, which stays as the file had it.
"""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import Literal

import msgspec

from rating_engine import TITLES
from tournaments.report import Report, ReportEntrant

IDENTIFYING_FIELDS = ("name", "id", "fide_id", "fmjd_id", "sex", "birth_date", "club", "guest")


class Link(msgspec.Struct, kw_only=True, omit_defaults=True, frozen=True):
    kind: Literal["player", "newcomer", "guest"]
    # The record as it was linked, so that undoing a merge needs no change here.
    player: int | None = None
    was_newcomer: bool = False  # Approval made the record from this entrant.
    # The rest describes someone who is not in the register.
    sex: str = ""
    birth_date: str = ""  # `2010` or `2010-03-07`.
    consent: str = ""
    title: str = ""
    number: str = ""  # Blank to have one assigned.
    fmjd: int | None = None
    # The id of the register's newest record when the entrant was declared not to be in it.
    newest_seen: int = 0
    # The newcomer's link that an officer replaced after submission, so that it can be put back.
    instead_of: "Link | None" = None
    # The same for all of one newcomer's entries in a tournament, so that they are registered once.
    newcomer_key: str = ""

    @classmethod
    def as_in_file(
        cls, kind: Literal["newcomer", "guest"], entrant: ReportEntrant, sex: str = ""
    ) -> "Link":
        """Returns a link with the file's facts. `sex` is used if the file gives none."""
        return cls(
            kind=kind,
            sex=entrant.sex or sex,
            birth_date=entrant.birth_date or "",
            consent=entrant.consent or "",
            title=entrant.title if entrant.title and entrant.title in TITLES else "",
            number=entrant.id or "",
            fmjd=entrant.fmjd,
        )


def links_for_new_file(old: Report, links: Mapping[int, Link], new: Report) -> dict[int, Link]:
    """Returns the links of the old report that carry over to the new, by its start numbers.

    Start numbers may have moved, so namesakes that the files do not tell apart lose their links.
    """
    old_entrants = _distinct_entrants(old)
    carried_over = {}
    for key, new_entrant in _distinct_entrants(new).items():
        old_entrant = old_entrants.get(key)
        if old_entrant is None or old_entrant.no not in links:
            continue
        link = links[old_entrant.no]
        if _still_holds(link, old_entrant, new_entrant):
            carried_over[new_entrant.no] = link
    return carried_over


def unchanged_entrants(old: Report, new: Report) -> set[int]:
    """Returns the start numbers whose identifying fields are the same in both reports."""
    old_keys = {entrant.no: identifying_facts(entrant) for entrant in old.players}
    return {
        entrant.no
        for entrant in new.players
        if old_keys.get(entrant.no) == identifying_facts(entrant)
    }


def identifying_facts(entrant: ReportEntrant) -> Hashable:
    return tuple(getattr(entrant, field) for field in IDENTIFYING_FIELDS)


def _distinct_entrants(report: Report) -> dict[Hashable, ReportEntrant]:
    """Returns, by key, the entrants that the file tells apart from all the others."""
    counts = Counter(identifying_facts(entrant) for entrant in report.players)
    return {
        identifying_facts(entrant): entrant
        for entrant in report.players
        if counts[identifying_facts(entrant)] == 1
    }


def _still_holds(link: Link, old: ReportEntrant, new: ReportEntrant) -> bool:
    if link.kind == "player":
        return True
    # Someone without a record takes facts such as consent from the file, so those must agree.
    return Link.as_in_file(link.kind, old) == Link.as_in_file(link.kind, new)
