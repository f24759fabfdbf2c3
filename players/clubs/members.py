"""Finds the clubs of an officer's own players, and who has played for each."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.db.models import Max, Min, Q, QuerySet

from accounts.actors import Actor
from players.clubs.spellings import club_key, same_club
from players.merged import kept_ids, players_by_id
from players.models import Appearance, Club, ClubSpelling, Player
from players.register import own_players


class ClubMember(NamedTuple):
    """A player, with the first and last days on which they are known to have been at the club."""

    player: Player
    first: date
    last: date


def own_clubs(actor: Actor, query: str = "") -> QuerySet[Club]:
    """Returns the clubs that the officer's players have played for, by any part of a spelling."""
    actor.require_officer(path=actor.authority_path)
    own = Appearance.objects.filter(actor.covering("player__home__path"))
    clubs = Club.objects.filter(pk__in=own.values("spelling__club"))
    if query:
        fitting = ClubSpelling.objects.filter(Q(text__icontains=query) | Q(key=club_key(query)))
        clubs = clubs.filter(pk__in=fitting.values("club"))
    return clubs.order_by("name")


def similar_clubs(actor: Actor, club: Club) -> list[Club]:
    """Returns the officer's other clubs whose names may be spellings of this one's."""
    key = club_key(club.name)
    others = own_clubs(actor, key[:2]).exclude(pk=club.pk)
    return [
        each for each in others if club_key(each.name) == key or same_club(each.name, club.name)
    ]


def count_own_members(actor: Actor, clubs: Iterable[Club]) -> Counter[int]:
    """Counts the officer's players who have played for each club, by the club's id."""
    appearances = Appearance.objects.filter(spelling__club__among=[club.pk for club in clubs])
    rows = appearances.values_list("spelling__club", "player").distinct()
    kept = kept_ids(player for _club, player in rows)
    own = set(own_players(actor).filter(pk__among=kept.values()).values_list("pk", flat=True))
    memberships = {(club, kept[player]) for club, player in rows}
    return Counter(club for club, player in memberships if player in own)


def members_of(club: Club) -> list[ClubMember]:
    """Returns everyone who has played for the club, of any authority, the latest first."""
    by_player = Appearance.objects.filter(spelling__club=club).values("player")
    rows = by_player.annotate(first=Min("start"), last=Max("end"))
    kept = kept_ids(row["player"] for row in rows)
    players = players_by_id(kept.values())
    members: dict[int, ClubMember] = {}
    for row in rows.order_by("-last", "player"):
        player = players[kept[row["player"]]]
        later = members.get(player.pk)
        if later:
            members[player.pk] = later._replace(first=min(later.first, row["first"]))
        else:
            members[player.pk] = ClubMember(player, first=row["first"], last=row["last"])
    return list(members.values())


def keeps_club(actor: Actor, members: Iterable[ClubMember]) -> bool:
    """Says whether all of a club's players are the actor's own, so that the actor may change it."""
    return all(actor.covers(member.player.home.path) for member in members)
