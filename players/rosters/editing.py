"""Puts players on a roster, and takes them off. A coach can only take them off."""

from collections.abc import Collection, Sequence

from django.db import transaction

from accounts.actors import Actor
from accounts.audit import new_entry
from accounts.models import AuditEntry, Authority, Permission
from common.findings import Refusal, Text, text
from players.clubs.directory import spelling_ids
from players.merged import kept_ids_by_record, kept_records
from players.models import ClubSpelling, Player, RosterMember
from players.register import players_to_edit
from players.rosters.reading import ClubRoster, players_on, roster_of
from players.storing import lock_register


@transaction.atomic
def open_roster(club: str, authority: Authority) -> ClubRoster:
    """Returns the roster of a club, after filing its name if that is new."""
    lock_register()
    spelling = ClubSpelling.objects.get(pk=spelling_ids([club])[club])
    return ClubRoster(spelling, authority)


@transaction.atomic
def add_to_roster(actor: Actor, roster: ClubRoster, numbers: Collection[str]) -> int:
    """Adds an officer's own players to a roster in their authority. Returns how many were new."""
    actor.require(Permission.REGISTER, path=roster.authority.path)
    lock_register()
    named = players_to_edit(actor, numbers)
    kept = kept_records(named)
    kept_numbers = [kept.get(player.pk, player).number for player in named]
    return store_joining(actor, roster, players_to_edit(actor, kept_numbers))


@transaction.atomic
def remove_from_roster(actor: Actor, roster: ClubRoster, number: str) -> None:
    """Takes a player off a roster, for its coach, its officer or the player's own officer."""
    lock_register()
    own_roster = roster_of(actor.user) if actor.user else None
    is_its_coach = own_roster and own_roster.key == roster.key
    is_its_officer = actor.holds(Permission.REGISTER) and actor.covers(roster.authority.path)
    if is_its_coach or is_its_officer:
        players = list(players_on(roster).filter(number=number))
    else:
        players = players_to_edit(actor, [number])
    if not store_leaving(actor, roster, players):
        raise Refusal(text("%(id)s is not on this roster.", id=number))


def store_joining(actor: Actor, roster: ClubRoster, players: Sequence[Player]) -> int:
    """Adds those who are not on the roster yet, and counts them.

    The caller has checked the permission, and holds the register's lock.
    """
    present = set(players_on(roster).values_list("pk", flat=True))
    joining = [player for player in players if player.pk not in present]
    RosterMember.objects.bulk_create(
        RosterMember(player=player, spelling=roster.spelling, authority=roster.authority)
        for player in joining
    )
    AuditEntry.objects.bulk_create(
        _audit_entry(actor, "join-roster", text("%(id)s joined a roster", id=each.number), each)
        for each in joining
    )
    return len(joining)


def store_leaving(actor: Actor, roster: ClubRoster, players: Sequence[Player]) -> int:
    """Removes those who are on the roster, and counts them. The caller is as for joining."""
    present = set(players_on(roster).values_list("pk", flat=True))
    leaving = [player for player in players if player.pk in present]
    records = kept_ids_by_record(player.pk for player in leaving)
    roster.memberships().filter(player__among=records).delete()
    AuditEntry.objects.bulk_create(
        _audit_entry(actor, "leave-roster", text("%(id)s left a roster", id=each.number), each)
        for each in leaving
    )
    return len(leaving)


def _audit_entry(actor: Actor, action: str, summary: Text, player: Player) -> AuditEntry:
    """Leaves the club's name out, since the log is read beyond the player's own officers."""
    subject = f"player:{player.number}"
    return new_entry(actor, action, summary, subject=subject, authority_path=player.home.path)
