"""Tells a school's or club's own event, whose name would say where its entrants are to be found."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Authority
from tournaments.models import Section
from tournaments.report import Report

UNIT = Authority.Level.UNIT.value
_OF_A_UNIT = Q(level=UNIT) | Q(authority__level=UNIT) | Q(of_one_unit=True)
_SENT = Section.objects.exclude(state=Section.State.DRAFT)
# The sections whose name and title are never public. A tournament's sections share a name and a
# page, so one that is withheld takes the others with it.
NAME_WITHHELD = _OF_A_UNIT | Q(Exists(_SENT.filter(_OF_A_UNIT, tournament=OuterRef("tournament"))))
LEVELS_IN_DOUBT = ("county", "city")  # Those that a school may claim for its own event.
SHARE_FROM_ONE_UNIT = 0.75


def is_of_one_unit(
    section: Section, report: Report, homes: Iterable[Authority], places: QuerySet[Authority]
) -> bool:
    """Says whether a county's or city's event is named after a unit, or is mostly one unit's.

    `homes` has one for each registered entrant, and `places` is every authority.
    """
    if section.level not in LEVELS_IN_DOUBT:
        return False
    own_path = section.authority.path
    units = places.filter(level=UNIT, path__startswith=own_path).values_list("path", flat=True)
    if any(path.rpartition("/")[2] in section.name for path in units):
        return True
    # A file may give the county or city itself as everyone's club.
    clubs = Counter(
        entrant.club
        for entrant in report.players
        if entrant.club and entrant.club.rstrip("市区县队") not in own_path
    )
    unit_homes = Counter(home.path for home in homes if home.level == UNIT)
    most_from_one = max([*clubs.values(), *unit_homes.values()], default=0)
    return most_from_one > 0 and most_from_one >= SHARE_FROM_ONE_UNIT * len(report.players)
