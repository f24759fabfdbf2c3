"""The rosters in an officer's authority, and whom the officer may want to add to one."""

from django.db.models import Min, Q

from accounts.actors import Actor
from accounts.invitations import open_invitations
from accounts.models import User
from accounts.places.regions import is_within
from players.clubs.members import ClubMember, members_of
from players.models import ClubSpelling, RosterMember
from players.rosters.reading import ClubRoster, CoachedRoster, coached_rosters, in_order, players_on


def rosters_under(actor: Actor) -> list[CoachedRoster]:
    """Returns the rosters that have a coach, an invited coach or a player."""
    within = actor.covering("authority__path")
    rosters = _invited_rosters(within)
    memberships = RosterMember.objects.filter(within)
    firsts = memberships.values("spelling", "authority").annotate(first=Min("pk")).values("first")
    for first in memberships.filter(pk__in=firsts).select_related("spelling__club", "authority"):
        rosters.append(ClubRoster(first.spelling, first.authority))
    found = {roster.key: CoachedRoster(roster, []) for roster in rosters}
    found |= {coached.roster.key: coached for coached in coached_rosters(within)}
    return in_order(found.values())


def likely_members(actor: Actor, roster: ClubRoster) -> list[ClubMember]:
    """Returns the officer's players who have played for the club, and are not on its roster.

    It leaves out other regions' players, whose school only shares the name.
    """
    present = set(players_on(roster).values_list("pk", flat=True))
    region = roster.authority.path
    return [
        member
        for member in members_of(roster.club)
        if member.player.pk not in present
        and actor.covers(member.player.home.path)
        and _is_one_within_other(member.player.home.path, region)
    ]


def _is_one_within_other(path: str, other: str) -> bool:
    return is_within(path, other) or is_within(other, path)


def _invited_rosters(within: Q) -> list[ClubRoster]:
    invitations = open_invitations().filter(within, role=User.Role.COACH)
    spellings = ClubSpelling.objects.filter(text__among={each.club for each in invitations})
    by_text = {spelling.text: spelling for spelling in spellings.select_related("club")}
    return [
        ClubRoster(by_text[each.club], each.authority)
        for each in invitations
        if each.club in by_text
    ]
