"""A profile is all that is known of one person: from a record, from entries, or from both."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from players.clubs.spellings import names_a_club
from players.matching.by_id import ClaimedId, stated_ids
from players.matching.section_titles import earliest_birth_year, sex_in_title
from players.matching.sections import EntrantKey, SectionToMatch


class Sighting(NamedTuple):
    """One section that the person played in."""

    key: EntrantKey | None  # None for an event that the office has approved.
    title: str
    start: date | None
    end: date | None
    club: str
    earliest_birth_year: int | None
    event: int | None = None  # The id of an approved event.


@dataclass(slots=True, eq=False)
class Profile:
    """Its sets are frozen so that profiles share them: the duplicate finder holds very many."""

    player_id: int | None = None  # None for someone who is not known to be in the register.
    names: frozenset[str] = frozenset()
    sexes: frozenset[str] = frozenset()
    births: frozenset[str] = frozenset()  # `2010` or `2010-03-07`.
    clubs: frozenset[str] = frozenset()
    ids: frozenset[ClaimedId] = frozenset()
    regions: frozenset[str] = frozenset()
    sightings: list[Sighting] = field(default_factory=list)

    @classmethod
    def joining(cls, profiles: Iterable["Profile"]) -> "Profile":
        joined = cls()
        for profile in profiles:
            joined.absorb(profile)
        return joined

    def absorb(self, other: "Profile") -> None:
        self.names |= other.names
        self.sexes |= other.sexes
        self.births |= other.births
        self.clubs |= other.clubs
        self.ids |= other.ids
        self.regions |= other.regions
        self.sightings += other.sightings

    @property
    def keys(self) -> list[EntrantKey]:
        """The batch's entrants who are this person."""
        return [sighting.key for sighting in self.sightings if sighting.key]

    @property
    def birth_bounds(self) -> list[int]:
        """The earliest birth year that each section with an age limit allows."""
        return [each.earliest_birth_year for each in self.sightings if each.earliest_birth_year]


def profiles_of_entries(sections: Iterable[SectionToMatch]) -> dict[EntrantKey, Profile]:
    """Returns a profile for each entrant, with what the section's title adds."""
    profiles = {}
    for position, section in enumerate(sections):
        sex = sex_in_title(section.title)
        bound = earliest_birth_year(section.title, section.start)
        for entrant in section.entrants:
            key = EntrantKey(position, entrant.no)
            club = entrant.club if entrant.club and names_a_club(entrant.club) else ""
            sighting = Sighting(
                key=key,
                title=section.title,
                start=section.start,
                end=section.end or section.start,
                club=club,
                earliest_birth_year=bound,
            )
            profiles[key] = Profile(
                names=frozenset([entrant.name]),
                sexes=if_known(entrant.sex or sex),
                births=if_known(entrant.birth_date),
                clubs=if_known(club),
                ids=frozenset(claim for claim in stated_ids(entrant) if claim.value),
                regions=if_known(section.authority),
                sightings=[sighting],
            )
    return profiles


@lru_cache(maxsize=20_000)
def if_known(value: str | None) -> frozenset[str]:
    return frozenset([value] if value else [])
