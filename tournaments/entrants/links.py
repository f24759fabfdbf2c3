"""A link is the decision about who one entrant is. It is kept beside the report, which stays as the file had it."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

import msgspec

from rating_engine import TITLES
from tournaments.report import Report, ReportEntrant


class Link(msgspec.Struct, kw_only=True, omit_defaults=True, frozen=True):
    kind: Literal["player", "newcomer", "guest"]
    player: int | None = (
        None  # The record as it was linked, so that undoing a merge needs no change here.
    )
    # The rest describes someone who is not in the register.
    sex: str = ""
    birth_date: str = ""  # `2010` or `2010-03-07`.
    consent: str = ""
    title: str = ""
    number: str = ""  # Blank to have one assigned.
    fmjd: int | None = None
    newest_seen: int = 0  # The register's last record when he was declared to be none of them.

    @classmethod
    def as_in_file(
        cls, kind: Literal["newcomer", "guest"], entrant: ReportEntrant, sex: str = ""
    ) -> "Link":
        return cls(
            kind=kind,
            sex=entrant.sex or sex,
            birth_date=entrant.birth_date or "",
            consent=entrant.consent or "",
            title=entrant.title if entrant.title and entrant.title in TITLES else "",
            number=entrant.id or "",
            fmjd=entrant.fmjd,
        )


def _particulars(entrant: ReportEntrant) -> tuple[object, ...]:
    facts = ("name", "id", "fide_id", "fmjd_id", "sex", "birth_date", "club", "guest")
    return tuple(getattr(entrant, fact) for fact in facts)


def links_for_new_file(old: Report, links: Mapping[int, Link], new: Report) -> dict[int, Link]:
    """Start numbers may have moved, so namesakes that the files do not tell apart have to be settled again."""
    before = Counter(map(_particulars, old.players))
    after = Counter(map(_particulars, new.players))
    known = {_particulars(entrant): entrant for entrant in old.players if entrant.no in links}
    same = [
        (known[key], entrant)
        for entrant in new.players
        if (key := _particulars(entrant)) in known and before[key] == after[key] == 1
    ]
    return {now.no: links[was.no] for was, now in same if _still_holds(links[was.no], was, now)}


def _still_holds(link: Link, was: ReportEntrant, now: ReportEntrant) -> bool:
    """Someone without a record takes facts such as consent from the file, so a change in them opens his link."""
    return link.kind == "player" or Link.as_in_file(link.kind, was) == Link.as_in_file(
        link.kind, now
    )


def unchanged_entrants(old: Report, new: Report) -> set[int]:
    before = {entrant.no: _particulars(entrant) for entrant in old.players}
    return {
        entrant.no for entrant in new.players if before.get(entrant.no) == _particulars(entrant)
    }
