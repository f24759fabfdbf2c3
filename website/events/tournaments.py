"""What the public may know of a tournament: its sections, taken together."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Max, QuerySet

from tournaments.models import Section
from website.events.public_event import PublicEvent, Stage, events_of_tournament, public_events

_ORGANISERS_ORDER = attrgetter("position", "system")


class PublicTournament(NamedTuple):
    """A tournament's public sections, or those that a search found, in the organiser's order."""

    sections: list[PublicEvent]

    @property
    def first(self) -> PublicEvent:
        return self.sections[0]

    @property
    def start(self) -> date | None:
        return min((each.start for each in self.sections if each.start), default=None)

    @property
    def end(self) -> date | None:
        return max((each.end for each in self.sections if each.end), default=None)

    @property
    def systems(self) -> list[str]:
        return sorted({each.system for each in self.sections})

    @property
    def titles(self) -> list[str]:
        """The groups' titles. A group that counts in two systems is there once."""
        return list(dict.fromkeys(each.title for each in self.sections if each.title))

    @property
    def stages(self) -> dict[Stage, int]:
        """How many sections are at each stage."""
        return dict(Counter(each.stage for each in self.sections))

    @property
    def moves_as_one(self) -> bool:
        """Whether the sections are at one stage and on lists of one date."""
        return len({(each.stage, each.list_date, each.listed) for each in self.sections}) == 1

    def groups_beside(self, shown: PublicEvent) -> list[PublicEvent]:
        """Returns a section for each group, in the shown one's system where it has one."""
        groups: dict[int, PublicEvent] = {}
        for each in self.sections:
            if each.position not in groups or each.system == shown.system:
                groups[each.position] = each
        return list(groups.values())

    def systems_beside(self, shown: PublicEvent) -> list[PublicEvent]:
        """Returns the shown group's section in each system."""
        return [each for each in self.sections if each.position == shown.position]


def tournament_ids(found: QuerySet[Section]) -> QuerySet[Section, Any]:
    """Returns the ids of those sections' tournaments, the latest first."""
    by_tournament = found.values("tournament").annotate(last_day=Max("end"))
    return by_tournament.order_by("-last_day", "-tournament").values_list("tournament", flat=True)


def public_tournaments(ids: Iterable[int], found: QuerySet[Section]) -> list[PublicTournament]:
    """Returns those tournaments in that order, each with its sections that are among `found`."""
    ids = list(ids)
    sections = defaultdict(list)
    events = public_events(found.filter(tournament__among=ids))
    for event in sorted(events, key=_ORGANISERS_ORDER):
        sections[event.tournament].append(event)
    return [PublicTournament(sections[pk]) for pk in ids if pk in sections]


def tournament_of(event: PublicEvent) -> PublicTournament:
    return PublicTournament(sorted(events_of_tournament(event.tournament), key=_ORGANISERS_ORDER))
