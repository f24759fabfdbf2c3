"""Makes, replaces and revokes families' links. Only a digest is kept, so each is shown once."""

import base64
import secrets
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.audit import new_entry
from accounts.models import AuditEntry, Permission
from accounts.tokens import digest_of
from common.findings import Refusal, Text, text
from common.http.private_addresses import PRIVATE_PREFIX
from families.access import FAMILY, Family, working_links
from families.models import FamilyLink
from players.merged import kept_ids_by_record, with_merged_ids
from players.models import Player
from players.register import merged_message, own_players, players_to_edit
from players.rosters.reading import coached_players
from players.storing import lock_register

SECRET_BYTES = 20


class FamilyCard(NamedTuple):
    """A new link, for as long as it takes to print it."""

    player: Player
    secret: str

    @property
    def path(self) -> str:
        return f"{PRIVATE_PREFIX}{self.secret}/"


def new_code() -> str:
    """Returns 160 random bits as letters and digits, which a chat program keeps in one piece."""
    return _spell(secrets.token_bytes(SECRET_BYTES))


def _spell(secret: bytes) -> str:
    return base64.b32encode(secret[:SECRET_BYTES]).decode().lower()


def players_to_print_for(actor: Actor) -> QuerySet[Player]:
    """Returns a coach's roster, or the players of an officer who keeps the register."""
    if actor.is_coach:
        return coached_players(actor)
    actor.require(Permission.REGISTER, path=actor.authority_path)
    return own_players(actor).select_related("home")


@transaction.atomic
def print_cards(actor: Actor, numbers: Collection[str]) -> list[FamilyCard]:
    """Makes a link for each player whose family has opened none, and ends no link.

    So a reprint spoils no card, and nobody gets a way into a page that a family already uses.
    """
    lock_register()
    players = list(players_to_print_for(actor).filter(number__among=numbers).order_by("number"))
    if len(players) != len(set(numbers)):
        raise PermissionDenied(_("Cards can be printed only for your own players."))
    in_use = {family.player for family in working_links(players) if family.link.opened_at}
    return _add_links(actor, [player for player in players if player not in in_use])


@transaction.atomic
def add_link(actor: Actor, number: str) -> FamilyCard:
    """Makes a further link for an officer's player, such as for a second guardian."""
    [card] = _add_links(actor, [_lock_player(actor, number)])
    return card


@transaction.atomic
def replace_links(actor: Actor, number: str) -> FamilyCard:
    """Makes a link, and ends every earlier one."""
    revoke_links(actor, number)
    return add_link(actor, number)


@transaction.atomic
def revoke_links(actor: Actor, number: str) -> None:
    """Ends every link to a player's record, with the mail that was asked for through it."""
    player = _lock_player(actor, number)
    deleted, _by_table = FamilyLink.objects.filter(
        player__among=with_merged_ids(player.pk)
    ).delete()
    if deleted:
        summary = text("Revoked the family's links of %(id)s", id=number)
        entry_about(player, actor, "revoke-family-links", summary).save()


def renewed_secret(secret: str, nonce: str) -> str:
    """Returns the secret that follows another. A form sent twice thus leads to one address."""
    return _spell(salted_hmac("family link", f"{secret} {nonce}", algorithm="sha256").digest())


@transaction.atomic
def renew_link(family: Family, new_secret: str) -> None:
    """Gives a link a secret that whoever printed it has not seen, and ends the unopened cards."""
    lock_register()
    FamilyLink.objects.filter(pk=family.link.pk).update(digest=digest_of(new_secret))
    records = with_merged_ids(family.player.pk)
    FamilyLink.objects.filter(player__among=records, opened_at=None).delete()
    summary = text("Changed the address of the family's link of %(id)s", id=family.player.number)
    entry_about(family.player, FAMILY, "renew-family-link", summary).save()


def entry_about(player: Player, actor: Actor, action: str, summary: Text) -> AuditEntry:
    """Returns an audit entry, not yet saved, that is filed under the player."""
    subject = f"player:{player.number}"
    return new_entry(actor, action, summary, subject=subject, authority_path=player.home.path)


def _lock_player(actor: Actor, number: str) -> Player:
    lock_register()
    [player] = players_to_edit(actor, [number])
    if player.merged_into_id:
        raise Refusal(merged_message(player))
    return player


def _add_links(actor: Actor, players: Sequence[Player]) -> list[FamilyCard]:
    joined = defaultdict(list)
    for record, kept in kept_ids_by_record(player.pk for player in players).items():
        if record != kept:
            joined[kept].append(record)
    cards = [FamilyCard(player, new_code()) for player in players]
    FamilyLink.objects.bulk_create(
        FamilyLink(
            player=card.player,
            digest=digest_of(card.secret),
            joined=joined[card.player.pk],
            issued_by=actor.user,
            by_coach=actor.is_coach,
        )
        for card in cards
    )
    entries = []
    for player in players:
        summary = text("Made a family's link for %(id)s", id=player.number)
        entries.append(entry_about(player, actor, "make-family-link", summary))
    AuditEntry.objects.bulk_create(entries)
    return cards
