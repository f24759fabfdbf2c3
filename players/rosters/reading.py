"""Finds rosters, their coaches and their players."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts.actors import Actor
from accounts.models import Authority, User
from players.merged import kept_ids, with_merged_ids
from players.models import Club, ClubSpelling, Player, RosterMember


class ClubRoster(NamedTuple):
    """A club within one authority, since two cities' schools often have the same name."""

    spelling: ClubSpelling
    authority: Authority

    @property
    def club(self) -> Club:
        return self.spelling.club

    @property
    def key(self) -> str:
        """What a form calls the roster, whatever the spelling."""
        return f"{self.spelling.club_id}-{self.authority.pk}"

    def memberships(self) -> QuerySet[RosterMember]:
        return RosterMember.objects.filter(
            spelling__club=self.spelling.club_id, authority=self.authority
        )


class CoachedRoster(NamedTuple):
    roster: ClubRoster
    coaches: list[User]


def roster_of(coach: User) -> ClubRoster | None:
    """Returns the user's roster, or None if they coach no club."""
    if coach.role != User.Role.COACH:
        return None
    spelling = ClubSpelling.objects.filter(text=coach.club).select_related("club").first()
    return ClubRoster(spelling, coach.authority) if spelling else None


def players_on(roster: ClubRoster) -> QuerySet[Player]:
    """Returns the roster's players, each as the record that any merge has kept."""
    kept = kept_ids(roster.memberships().values_list("player", flat=True))
    return Player.objects.filter(pk__among=set(kept.values())).select_related("home")


def coached_players(actor: Actor) -> QuerySet[Player]:
    """Returns the players on a coach's roster. Anyone else has none."""
    roster = roster_of(actor.user) if actor.user else None
    return players_on(roster) if roster else Player.objects.none()


def coaches(actor: Actor, player: Player) -> bool:
    """Says whether the actor is a coach with the player on their roster."""
    return coached_players(actor).filter(pk=player.pk).exists()


def coached_rosters(within: Q) -> list[CoachedRoster]:
    """Returns the rosters of the active coaches who pass a filter, by authority and club."""
    active = User.objects.filter(within, role=User.Role.COACH, is_active=True)
    users = list(active.select_related("authority").order_by("pk"))
    spellings = ClubSpelling.objects.filter(text__among={user.club for user in users})
    by_text = {spelling.text: spelling for spelling in spellings.select_related("club")}
    found: dict[str, CoachedRoster] = {}
    for user in users:
        if user.club in by_text:
            roster = ClubRoster(by_text[user.club], user.authority)
            found.setdefault(roster.key, CoachedRoster(roster, [])).coaches.append(user)
    return in_order(found.values())


def rosters_with(player: Player) -> list[CoachedRoster]:
    """Returns the rosters that the player is on, even one that has no coach at present."""
    memberships = RosterMember.objects.filter(player__among=with_merged_ids(player.pk))
    joined: dict[str, CoachedRoster] = {}
    for membership in memberships.select_related("spelling__club", "authority"):
        roster = ClubRoster(membership.spelling, membership.authority)
        joined[roster.key] = CoachedRoster(roster, [])
    for coached in coached_rosters(Q(authority__in=memberships.values("authority"))):
        if coached.roster.key in joined:
            joined[coached.roster.key] = coached
    return in_order(joined.values())


def in_order(rosters: Iterable[CoachedRoster]) -> list[CoachedRoster]:
    return sorted(rosters, key=lambda each: (each.roster.authority.path, each.roster.club.name))
