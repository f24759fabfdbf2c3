"""Actions on a player's clubs, and on the clubs themselves. None of them changes a figure."""

from django.db import transaction

from accounts.actors import Actor, NotPermitted
from accounts.audit import record
from accounts.models import Permission, User
from common.findings import Refusal, Text, text
from players.clubs.history import latest_clubs, record_clubs
from players.clubs.members import keeps_club, members_of
from players.clubs.spellings import club_key
from players.facts.cells import parse_club
from players.merged import with_merged_ids
from players.models import Appearance, Club, ClubSpelling, Player, RosterMember
from players.register import merged_message, players_to_edit
from players.storing import lock_register

SHARED_CLUB = text(
    "Players of other authorities have played for this school or club, so only an officer "
    "above them all can change it."
)


@transaction.atomic
def set_club(actor: Actor, number: str, club: str) -> bool:
    """Notes that the player is at the club from today. Returns False if that was known."""
    player = _lock_player(actor, number)
    spelling = _parse_name(club)
    if latest_clubs([player.pk]).get(player.pk) == spelling:
        return False
    record_clubs({player.pk: spelling})
    _audit_player(actor, player, text("School or club of %(id)s recorded", id=number))
    return True


@transaction.atomic
def remove_club(actor: Actor, number: str, club: int) -> None:
    """Takes a club, given by its id, off the player's history. Reports keep what they said."""
    player = _lock_player(actor, number)
    own = Appearance.objects.filter(player__among=with_merged_ids(player.pk))
    if not own.filter(spelling__club=club).update(spelling=None):
        raise Refusal(text("That school or club is not on this record."))
    _audit_player(actor, player, text("A school or club of %(id)s removed", id=number))


@transaction.atomic
def rename_club(actor: Actor, pk: int, name: str) -> None:
    """Gives the club another name. The old one stays as a spelling."""
    club = _lock_club(actor, pk)
    name = _parse_name(name)
    if name == club.name:
        return
    spelling, _created = ClubSpelling.objects.get_or_create(
        text=name, defaults={"key": club_key(name), "club": club}
    )
    if spelling.club_id != club.pk:
        raise Refusal(
            text("“%(name)s” is another school or club. If they are one, merge them.", name=name)
        )
    summary = text("School or club “%(old)s” renamed “%(new)s”", old=club.name, new=name)
    club.name = name
    club.save()
    _audit_club(actor, "rename-club", summary, club)


@transaction.atomic
def merge_club(actor: Actor, pk: int, other_name: str) -> None:
    """Gives the club the spellings, and so the players, of the one with that other name."""
    kept = _lock_club(actor, pk)
    spelling = ClubSpelling.objects.filter(text=_parse_name(other_name)).first()
    if spelling is None:
        raise Refusal(text("No school or club is called “%(name)s”.", name=other_name))
    if spelling.club_id == kept.pk:
        raise Refusal(text("“%(name)s” is already a spelling of this one.", name=other_name))
    other = _lock_club(actor, spelling.club_id)
    other.spellings.update(club=kept)
    summary = text("School or club “%(old)s” merged into “%(new)s”", old=other.name, new=kept.name)
    other.delete()
    _audit_club(actor, "merge-clubs", summary, kept)


@transaction.atomic
def separate_spelling(actor: Actor, pk: int, name: str) -> None:
    """Makes one of the club's other spellings a club of its own, which undoes a wrong merge."""
    club = _lock_club(actor, pk)
    spelling = club.spellings.exclude(text=club.name).filter(text=name).first()
    if spelling is None:
        raise Refusal(text("“%(name)s” is not one of its other spellings.", name=name))
    spelling.club = Club.objects.create(name=name)
    spelling.save()
    summary = text("School or club “%(new)s” separated from “%(old)s”", old=club.name, new=name)
    _audit_club(actor, "separate-club", summary, club)


def _parse_name(typed: str) -> str:
    name = parse_club(typed)
    if not name:
        raise Refusal(text("“%(value)s” cannot be a school or club.", value=typed))
    return name


def _lock_player(actor: Actor, number: str) -> Player:
    lock_register()
    [player] = players_to_edit(actor, [number])
    if player.merged_into:
        raise Refusal(merged_message(player))
    return player


def _lock_club(actor: Actor, pk: int) -> Club:
    actor.require(Permission.REGISTER, path=actor.authority_path)
    lock_register()
    club = Club.objects.filter(pk=pk).first()
    if club is None:
        raise Refusal(text("This school or club has been merged into another."))
    if not keeps_club(actor, members_of(club)) or not _keeps_rosters(actor, club):
        raise NotPermitted(SHARED_CLUB)
    return club


def _keeps_rosters(actor: Actor, club: Club) -> bool:
    """Says whether all of the club's rosters are in the actor's authority. A merge widens them."""
    members = RosterMember.objects.filter(spelling__club=club)
    coaches = User.objects.filter(club__in=club.spellings.values("text"))
    paths = members.values_list("authority__path", flat=True)
    return all(map(actor.covers, paths.union(coaches.values_list("authority__path"))))


def _audit_player(actor: Actor, player: Player, summary: Text) -> None:
    """Leaves the club's name out, since the log is read beyond the player's own officers."""
    subject = f"player:{player.number}"
    record(actor, "player-club", summary, subject=subject, authority_path=player.home.path)


def _audit_club(actor: Actor, action: str, summary: Text, club: Club) -> None:
    record(actor, action, summary, subject=f"club:{club.pk}", authority_path=actor.authority_path)
